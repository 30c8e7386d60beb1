"""Why a download failed, in words that say what to do about it."""

from collections.abc import Iterator

BLOCKED = "this network has blocked it, or is offline. Check the connection, or try another one"
GATED = "it is gated. Accept its terms on its page on the hub, set HF_TOKEN, and try again"
BUSY = "the server is busy. Try again in a few minutes"
GONE = "the server no longer has it. Look for a newer release of the course"
CUT_OFF = "it came cut off or altered. Try again"

# By name, since the hub's client and pooch use three HTTP libraries with no class in common.
_NOT_REACHED = {"ConnectError", "ConnectTimeout", "NewConnectionError", "NameResolutionError"}
_NOT_REACHED |= {"ProxyError", "SSLCertVerificationError", "OfflineModeIsEnabled"}
_ANOTHER_ANSWERED = {"JSONDecodeError", "FileMetadataError"}  # such as a network's sign-in page


def reason(error: BaseException) -> str:
    """One of the reasons above, or the system's own words for a fault of the disk."""
    if words := getattr(error, "strerror", None):
        return words
    for cause in _causes(error):
        if type(cause).__name__ in _NOT_REACHED | _ANOTHER_ANSWERED:
            return BLOCKED
        if status := getattr(getattr(cause, "response", None), "status_code", None):
            return BUSY if status == 429 or status >= 500 else GONE if status == 404 else BLOCKED
    return CUT_OFF


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
