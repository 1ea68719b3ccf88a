"""Bounds the work that only improves a message, and so can be left undone without an error."""

from dataclasses import dataclass


@dataclass
class Allowance:
    left: int

    def take(self, amount: int) -> bool:
        """Whether there was that much left. After one refusal, there is nothing."""
        self.left -= amount
        return self.left >= 0
