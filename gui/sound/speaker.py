"""Plays one sound at a time. The device is open only while it does, on a thread of its own."""

import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from time import perf_counter

import numpy as np

from gui.sound.synth import RATE
from gui.tray.solids import Array

_BUFFER_MILLISECONDS = 20
# Silence that follows each sound. Once the device has taken it, the sound has left its buffers.
_TAIL_SECONDS = 0.15
# A sleeping device may be seconds late, and an unplugged one never asks again.
_PATIENCE_SECONDS = 5


def system_backends() -> list[str]:
    """The names of the miniaudio backends to try, in order."""
    if sys.platform != "linux":
        return ["WASAPI", "COREAUDIO"]
    # With no card, ALSA would print a page of complaints.
    has_card = any(Path("/dev/snd").glob("pcm*p"))
    return ["PULSEAUDIO", "ALSA"] if has_card else ["PULSEAUDIO"]


class Speaker:
    def __init__(self, backends: list[str] | None = None) -> None:
        self._backends = backends or system_backends()
        self._stopped = Event()
        self._thread: Thread | None = None
        self.samples_played = 0

    @property
    def is_playing(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def play(self, render: Callable[[], Array], stays_in_sync: bool = False) -> None:
        """Play the samples that `render` makes on the sound's thread, and stop any other sound.

        A sound that `stays_in_sync` skips as much as the device took to open.
        """
        self.stop()
        self._stopped = Event()
        start = perf_counter() if stays_in_sync else None
        self._thread = Thread(target=self._run, args=(render, start, self._stopped), name="sound")
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self, render: Callable[[], Array], start: float | None, stopped: Event) -> None:
        import miniaudio  # Loaded on demand, to keep it out of the start-up time.

        with (
            suppress(miniaudio.MiniaudioError),
            miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=_BUFFER_MILLISECONDS,
                backends=[miniaudio.Backend[name] for name in self._backends],
                app_name="Bonecast",
            ) as device,
        ):
            samples = render()
            if start is not None:
                missed = round((perf_counter() - start) * RATE)
                samples = samples[missed:]
            stream = self._stream(samples, stopped)
            next(stream)  # miniaudio needs a generator that has been started.
            device.start(stream)
            stopped.wait(len(samples) / RATE + _PATIENCE_SECONDS)

    def _stream(self, samples: Array, stopped: Event) -> Generator[bytes, int, None]:
        """miniaudio sends how many samples it wants, and gets the next block of that many.

        When it has taken them all, this sets `stopped`, which closes the device.
        """
        samples = np.pad(samples, (0, round(_TAIL_SECONDS * RATE)))
        wanted = yield b""
        while len(samples) and not stopped.is_set():
            block = samples[:wanted]
            samples = samples[wanted:]
            self.samples_played += len(block)
            wanted = yield block.astype(np.float32).tobytes()
        stopped.set()
