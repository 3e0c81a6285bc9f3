// Searched in every run: a semgrep that does not report this is not working.
canvas.toDataURL();
