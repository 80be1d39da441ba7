"""What `assign` leaves for `grade`: teacher/assignment.json."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from hanoi_edu import __version__
from hanoi_edu.classroom.files import digest, file_stem, read_json, write_json
from hanoi_edu.classroom.roster import Student
from hanoi_edu.classroom.stored_checks import is_own, with_held_back_inputs, with_todays_check
from hanoi_edu.exercises.course import Course, our_course
from hanoi_edu.exercises.exercise_json import freeze, thaw
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _, get_language
from hanoi_edu.syllabus import Syllabus, our_syllabus
from hanoi_edu.syllabus.stored import from_data

FORMAT = 3


@dataclass
class Assignment:
    name: str
    language: str
    versions: list[list[dict[str, Any]]]  # for each exercise, its frozen form for each number
    students: list[Student]
    deals: dict[str, list[int]]  # for each student, which version of each exercise
    own_ids: list[str]  # of the teacher's own exercises, which may also be ids in the bank
    format: int = FORMAT  # in which `versions` was stored
    course: dict[str, Any] | None = None  # a teacher's syllabus, as data; None for our course
    intro: str = ""  # the teacher's own text for the top of a handout, in Markdown
    colab: str = ""  # what a handout installs in Colab: an address, or a wheel's name
    # For each `amend`, the versions that it replaced, by exercise id.
    earlier: list[dict[str, list[dict[str, Any]]]] = field(default_factory=list)
    first_fingerprint: str = ""  # from before any `amend`

    @classmethod
    def deal(
        cls,
        name: str,
        exercises: Sequence[Exercise],
        students: Sequence[Student],
        seed: str = "",
        course: Course | None = None,
    ) -> "Assignment":
        """A student's numbers depend only on the seed, their id and the exercise."""
        versions: list[list[dict[str, Any]]] = []
        deals: dict[str, list[int]] = {student.id: [] for student in students}
        for exercise in exercises:
            choices = exercise.versions()
            used = {0: 0}  # version 0 has the numbers of the lesson, and is the key's
            for student, deal in deals.items():
                choice = int(digest([seed, student, exercise.id]), 16) % len(choices)
                deal.append(used.setdefault(choice, len(used)))
            versions.append([freeze(exercise.with_numbers(choices[i])) for i in used])
        course = course or our_course()
        ours = our_course().exercises.keys() - {exercise.id for exercise in course.own}
        own_ids = [exercise.id for exercise in exercises if exercise.id not in ours]
        data = None if course.is_ours else course.data_with(exercises)
        return cls(name, get_language(), versions, list(students), deals, own_ids, course=data)

    def amended(self, mended: Mapping[str, Sequence[Exercise]]) -> "Assignment":
        """In today's format, with these versions in place of those of the same ids."""
        graded = self.by_id()
        return replace(
            self,
            versions=[[*map(freeze, mended.get(name, old))] for name, old in graded.items()],
            own_ids=[name for name in graded if name in mended or name in self.own_ids],
            format=FORMAT,
            earlier=[*self.earlier, {name: [*map(freeze, graded[name])] for name in mended}],
            first_fingerprint=self.first_fingerprint or self.fingerprint,
        )

    @property
    def amended_ids(self) -> set[str]:
        return {name for replaced in self.earlier for name in replaced}

    @property
    def syllabus(self) -> Syllabus:
        """Feedback refers only to its lessons."""
        return from_data(self.course) if self.course else our_syllabus()

    @cached_property
    def _thawed(self) -> list[list[Exercise]]:
        return [list(map(self._as_graded, thaw(versions))) for versions in self.versions]

    def _as_graded(self, stored: Exercise) -> Exercise:
        if stored.id in self.own_ids:
            first = next((old[stored.id][0] for old in self.earlier if stored.id in old), None)
            return with_held_back_inputs(stored, thaw(first))
        return with_todays_check(stored, self.format)

    def by_id(self) -> dict[str, list[Exercise]]:
        """Each exercise's versions, one for each set of numbers that was dealt."""
        return {versions[0].id: versions for versions in self._thawed}

    def exercises(self, student: str = "") -> list[Exercise]:
        """With that student's numbers, or the key's for anyone who was dealt none."""
        deal = self.deals.get(student, [0] * len(self.versions))
        return [versions[index] for versions, index in zip(self._thawed, deal, strict=True)]

    def other_versions(self) -> list[Exercise]:
        """Each exercise with any numbers that were dealt, but for the key's, or before `amend`."""
        replaced = [each for old in self.earlier for stored in old.values() for each in stored]
        return [*(each for versions in self._thawed for each in versions[1:]), *thaw(replaced)]

    def handout_name(self, student: str = "") -> str:
        """The file name of a handout, without its extension."""
        return f"{self.name}-{file_stem(student)}" if student else self.name

    @property
    def is_personal(self) -> bool:
        return any(len(versions) > 1 for versions in self.versions)

    @property
    def max_score(self) -> int:
        return sum(exercise.points for exercise in self.exercises())

    @cached_property
    def fingerprint(self) -> str:
        return digest([self.versions, self.deals, *self.earlier])

    @property
    def site_copy(self) -> str:
        """The `handout_for` of the live site's handout. No student's own handout reveals it."""
        return f"site-{(self.first_fingerprint or self.fingerprint)[:12]}"

    def save(self, folder: Path) -> None:
        data = {"written_by": __version__, **asdict(self)}
        write_json(folder / "teacher" / "assignment.json", data, indent=1)

    @classmethod
    def load(cls, folder: Path) -> "Assignment":
        path = folder / "teacher" / "assignment.json"
        if not path.is_file():
            raise FileNotFoundError(
                _(
                    "{folder} is not an assignment: it has no teacher/assignment.json. Name the "
                    "folder that `hanoi-edu assign` wrote first, and the download second."
                ).format(folder=folder)
            )
        try:
            data = read_json(path)
            if data["format"] <= FORMAT:
                students = [
                    Student(**{**each, "aliases": (*each["aliases"],)}) for each in data["students"]
                ]
                facts = data["name"], data["language"], data["versions"]
                loaded = cls(*facts, students, data["deals"], _own_ids(data), data["format"])
                loaded.course, loaded.intro = data.get("course"), str(data.get("intro", ""))
                loaded.colab = str(data.get("colab", ""))
                loaded.earlier = list(data.get("earlier", ()))
                loaded.first_fingerprint = str(data.get("first_fingerprint", ""))
                loaded.syllabus.texts()
                for student in ("", *loaded.deals):
                    loaded.exercises(student)
                return loaded
        except (ValueError, LookupError, TypeError, AttributeError, SyntaxError):
            message = _("{path} is damaged. Run the same `assign` into a new folder, and use that.")
            raise ValueError(message.format(path=path)) from None
        message = _("{path} was written by a newer hanoi-edu. Upgrade hanoi-edu to grade it.")
        raise ValueError(message.format(path=path))


def _own_ids(data: dict[str, Any]) -> list[str]:
    """Formats 1 and 2 do not list them."""
    if "own_ids" in data:
        return list(data["own_ids"])
    exercises = (thaw(versions[0]) for versions in data["versions"])
    return [each.id for each in exercises if is_own(each, data["format"])]
