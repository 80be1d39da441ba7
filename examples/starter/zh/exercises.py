"""你自己的练习。在一课里写一行 <!-- exercise: wide-wall -->，就把练习放在那里。"""

from hanoi_edu.exercises import Code, Returns

EXERCISES = [
    Code(
        id="wide-wall",  # 课程发给学生之后，不要再改 id
        title="更宽的墙",
        statement="""
            宽墙的各层依次有 2、4、6……个杯子。用递归编写 `wide_wall(n)`，返回 `n` 层的杯子总数。
        """,
        function="wide_wall",
        starter="""
            def wide_wall(n):
                ...
        """,
        solution="""
            def wide_wall(n):
                if n == 0:
                    return 0
                return wide_wall(n - 1) + 2 * n
        """,
        check=Returns([0, 1, 2, 3, 4, 7, 10, 25]),
        example=(3,),
        hints=["最下面一层有多少个杯子？"],
    ),
]
