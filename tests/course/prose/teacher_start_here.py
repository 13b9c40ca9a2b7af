from ohhell_lab.course.lessons import PATHS


def check_the_paths(text):
    for path in ("Play well", "Learn probability"):
        assert f"| {path} | {', '.join(map(str, PATHS[path]))} |" in text.prose
