name: winter
---
name: summer
