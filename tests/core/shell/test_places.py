import pytest

from myerror.core.shell.places import home_of


@pytest.mark.parametrize(
    ("path", "home"),
    [
        ("/home/dev/app/a.py", "/home/dev"),
        ("/Users/dev", "/Users/dev"),
        ("c:\\Users\\dev\\app", "C:/Users/dev"),
        ("/root/app", "/root"),
        ("/rootfs/app", ""),
        ("/srv/home/dev/app", ""),
        ("/home", ""),
    ],
)
def test_the_home_that_holds_a_path(path, home):
    assert home_of(path) == home
