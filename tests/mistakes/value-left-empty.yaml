name: winter
inputs:
  endurance:
    type: integer
    default:
