name: winter
inputs:
  体力の上限: integer
rules:
  疲労: 体力の上限 - 体力の上眼
