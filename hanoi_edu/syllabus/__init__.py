"""What a course's course.toml says, and which course is followed. No exercise is loaded here."""

from hanoi_edu.language import OUR_FOLDER
from hanoi_edu.syllabus.current import current_syllabus, follow, following, remembered_file
from hanoi_edu.syllabus.model import CourseNotebook, Syllabus, Topic, Unit
from hanoi_edu.syllabus.reading import EXERCISE_MARK, our_syllabus
from hanoi_edu.syllabus.slips import CourseError, slip
from hanoi_edu.syllabus.stored import COURSE_JSON, REMEMBERED

__all__ = [
    "COURSE_JSON", "EXERCISE_MARK", "OUR_FOLDER", "REMEMBERED",
    "CourseError", "CourseNotebook", "Syllabus", "Topic", "Unit",
    "current_syllabus", "follow", "following", "our_syllabus", "remembered_file", "slip",
]  # fmt: skip
