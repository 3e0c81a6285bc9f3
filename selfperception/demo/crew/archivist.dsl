# No telemetry reaches this member, so its live state is unknown.

body {
  type: stocky
  height_cm: 156
}

hair {
  style: bun
  color: #eeeeea
}

face {
  jaw: soft
  eyes: round
  warmth: 0.7
  skin: #f6d2b8
  eye_color: #4a7fb0
  eyewear: glasses
}

outfit {
  style: robe
  primary_color: #55408f
  accents: #d4af37, #7a1f3d
}

expression_resting: gentle_smile
