"""Matches by the thousand: the arena and the fuzzer."""
