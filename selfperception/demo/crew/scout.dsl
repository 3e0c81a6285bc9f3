body {
  type: slim
  height_cm: 163
}

hair {
  style: ponytail
  color: #e0c07c
}

face {
  skin: #eabc96
  eye_color: #4a7fb0
}

outfit {
  style: tactical
  primary_color: #5a6638
  accents: #f08020
}

expression_resting: alert
