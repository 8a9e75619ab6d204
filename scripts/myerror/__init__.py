"""my-error keeps an agent from making the same mistake twice."""

__version__ = "0.7.1"
__all__ = ["InputError", "Memory", "check_consistency"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.api import InputError, Memory, check_consistency
else:

    def __getattr__(name):
        """Every hook imports this module, so the API is loaded only when it is asked for."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from myerror import api

        return getattr(api, name)
