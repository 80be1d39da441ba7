from hanoi_edu.classroom.exercise_json import *  # noqa: F403  (until every importer has switched)
