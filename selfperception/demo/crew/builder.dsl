body {
  type: stocky
  height_cm: 176
}

hair {
  style: short
  color: #b5541c
}

face {
  warmth: 0.9
  skin: #f5cdb0
  eye_color: #5a8040
  facial_hair: moustache
}

outfit {
  style: casual
  primary_color: #2e6fb0
  accents: white
}

expression_resting: gentle_smile
