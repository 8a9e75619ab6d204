"""Makes imports cheaper in a process that lives for milliseconds: a hook, the status line or the watchdog.

It is for those alone. Each shortcut falls back on Python's own way when anything is not as it expects.
"""

from __future__ import annotations

import gc
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType
    from typing import Any

_PREFIX = "myerror."


def speed_up(package_parent: str) -> None:
    """`package_parent` is the directory that holds `myerror`."""
    gc.disable()  # the process ends before it could matter
    _import_sqlite_alone()
    if not os.access(package_parent, os.W_OK):  # or every hook would compile the package again
        from myerror.health.paths import data_dir

        os.umask(0o077)
        sys.pycache_prefix = os.path.join(data_dir(), "bytecode")
    elif not sys.pycache_prefix and sys.implementation.name == "cpython":
        finder: Any = _CompiledModules(package_parent)
        sys.meta_path.insert(0, finder)


def _import_sqlite_alone() -> None:
    """Since Python 3.11 it imports functools, and with it collections, for one cache that is written in C."""
    if "functools" in sys.modules:
        return
    try:
        wrapper: Any = __import__("_functools")._lru_cache_wrapper
        stand_in: Any = type(sys)("functools")
        stand_in.lru_cache = lambda size: lambda function: wrapper(function, size, False, tuple)
        stand_in.lru_cache(1)(len)
        sys.modules["functools"] = stand_in
        __import__("_sqlite3")
    except Exception:
        pass  # whoever needs it imports it the usual way
    finally:
        sys.modules.pop("functools", None)


class _CompiledModules:
    """Loads our own up-to-date .pyc files directly. Searching for a small module costs more than running it."""

    def __init__(self, package_parent: str) -> None:
        self._parent = package_parent
        self._header = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER + bytes(4)
        self._new_spec: type[ModuleSpec] = sys.modules["_frozen_importlib"].ModuleSpec
        self._suffix = f".{sys.implementation.cache_tag}.pyc"

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(_PREFIX):
            return None
        base = f"{self._parent}/{name.replace('.', '/')}"
        folder, _, stem = base.rpartition("/")
        code = self._code(folder, stem)
        package_code = None if code else self._code(base, "__init__")
        if not (code or package_code):
            return None
        loader: Any = self
        spec = self._new_spec(name, loader, loader_state=code or package_code)
        if package_code:
            spec.submodule_search_locations = [base]
        return spec

    def _code(self, folder: str, stem: str) -> CodeType | None:
        try:
            source = os.stat(f"{folder}/{stem}.py")
            with open(f"{folder}/__pycache__/{stem}{self._suffix}", "rb", buffering=0) as file:
                compiled = file.read()
            stamp = (int(source.st_mtime) & 0xFFFFFFFF | source.st_size << 32).to_bytes(8, "little")
            code: CodeType | None = marshal.loads(compiled[16:]) if compiled[:16] == self._header + stamp else None
        except (OSError, ValueError, EOFError):
            return None
        return code

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes the usual kind."""

    def exec_module(self, module: ModuleType) -> None:
        spec: Any = module.__spec__
        module.__file__ = spec.loader_state.co_filename
        exec(spec.loader_state, vars(module))
