"""The crew service. `Crew`, the HTTP routes, the console and the commands all call the functions here."""
