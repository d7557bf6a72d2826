"""From a reader's scans, which miss now and then, to tags arriving and leaving."""

MISSES_TO_LEAVE = 4
SETTLING_SCANS = 3
MAX_GARBLED_SCANS = 40
MAX_TAGS = 16


def is_null_uid(uid: str) -> bool:
    """A reader that hears only noise can report zeros, which pass an XOR check. Uids have 4 bytes or more."""
    return len(uid) >= 8 and not uid.strip("0")


class Presence:
    def __init__(self) -> None:
        self._misses: dict[str, int] = {}
        self._scans = 0
        self._garbled = 0

    @property
    def tags(self) -> list[str]:
        return list(self._misses)

    @property
    def settled(self) -> bool:
        """Until then, a tag that turns up was there already."""
        return self._scans > SETTLING_SCANS

    @property
    def noisy(self) -> bool:
        return self._garbled >= MAX_GARBLED_SCANS

    def update(self, uids: list[str], complete: bool) -> tuple[list[str], list[str]]:
        """The tags that have arrived, and those that have left. A garbled scan is no sign of absence."""
        if any(is_null_uid(uid) for uid in uids):
            uids, complete = [uid for uid in uids if not is_null_uid(uid)], False
        self._scans = min(self._scans + 1, SETTLING_SCANS + 1)
        self._garbled = 0 if complete or uids else min(self._garbled + 1, MAX_GARBLED_SCANS)
        arrived, left = [], []
        for uid in self.tags:
            if uid in uids:
                self._misses[uid] = 0
            elif complete:
                self._misses[uid] += 1
                if self._misses[uid] >= MISSES_TO_LEAVE:
                    del self._misses[uid]
                    left.append(uid)
        for uid in uids:
            if uid not in self._misses and len(self._misses) < MAX_TAGS:
                self._misses[uid] = 0
                arrived.append(uid)
        return arrived, left
