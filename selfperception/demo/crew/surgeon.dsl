body {
  type: slim
  height_cm: 174
}

hair {
  style: medium
  color: #14161e
}

face {
  eyes: narrow
  skin: #efcaa4
  eye_color: #43302a
}

outfit {
  style: uniform
  primary_color: #f2f4f6
  accents: #1a9a94, #1f6fb2, #d62222
}
