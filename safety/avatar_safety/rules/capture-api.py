"""canvas.toDataURL()"""

import pyautogui
from PIL import ImageGrab as grabber


def captures(window, socket, canvas, ident):
    # ruleid: capture-api-python
    js.navigator.mediaDevices.getDisplayMedia()
    # ruleid: capture-api-pillow
    grabber.grab()
    # ruleid: capture-api-python
    pyautogui.screenshot()
    name = "toDataURL"
    # ruleid: capture-api-python-by-name
    getattr(canvas, name)()
    # ruleid: capture-api-python-string
    window.evaluate_js("document.querySelector('canvas').toDataURL()")
    # ruleid: capture-api-python-string
    window.evaluate_js(f"return document.getElementById('{ident}').toDataURL('image/png')")
    # ruleid: capture-api-python-string
    socket.send({"id": 1, "method": "Page.captureScreenshot"})
    # ruleid: capture-api-python-string
    socket.send('{"id": 1, "method": "Page.startScreencast"}')
    # ruleid: capture-api-python-string
    script = "chrome.tabCapture.capture({video: true}, done)"
    # ruleid: capture-api-python-string
    return "<script>const s = await navigator.mediaDevices.getDisplayMedia({video: true});</script>"


def near_misses(log):
    """Never do this:

    navigator.mediaDevices.getDisplayMedia({video: true})
    """
    # canvas.toDataURL()
    log.warning("canvas.toDataURL()")
    banned = ("getDisplayMedia", "chrome.tabCapture", "toDataURL")
    advice = "Do not call `canvas.toDataURL()` or navigator.mediaDevices.getDisplayMedia()."
    title = "canvas.toDataURL() is banned"
    note = "The Page.captureScreenshot command is banned."
    microphone = "navigator.mediaDevices.getUserMedia({audio: true})"
    raise RuntimeError("getDisplayMedia()")
