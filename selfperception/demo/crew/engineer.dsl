body {
  height_cm: 171
}

hair {
  style: bun
  color: #141210
}

face {
  eyes: round
  warmth: 0.6
  skin: #5e3a26
  eye_color: #5b3a21
}

outfit {
  style: uniform
  primary_color: #d9a521
  accents: #22262e, white
}
