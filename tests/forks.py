"""Real child processes, forked from the test's own."""

import ctypes
import os
import pickle
import signal
import traceback
import warnings


def fork():
    with (
        warnings.catch_warnings()
    ):  # Python 3.12 warns of a fork beside threads, which is the case under test.
        warnings.simplefilter("ignore", DeprecationWarning)
        return os.fork()


def fork_without_hooks():
    """As uWSGI forks: in C, so that nothing given to `os.register_at_fork` runs."""
    return ctypes.PyDLL(None).fork()


def in_child(work, fork=fork):
    """Starts `work` in a child that ends with `os._exit`. Gives a function that waits for its result."""
    reader, writer = os.pipe()
    if (child := fork()) == 0:
        try:
            signal.alarm(60)  # A child that hangs fails its test, and does not hang the run.
            try:
                outcome = True, work()
            except BaseException:
                outcome = False, traceback.format_exc()
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(outcome, pipe)
        finally:
            os._exit(0)
    os.close(writer)

    def result():
        with os.fdopen(reader, "rb") as pipe:
            data = pipe.read()
        os.waitpid(child, 0)
        assert data, "The child hung or crashed."
        succeeded, value = pickle.loads(data)
        assert succeeded, value
        return value

    return result
