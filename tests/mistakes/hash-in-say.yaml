name: winter
actions:
  report:
    do: say "Watch #2 begins"
# mend: say "Watch #2 begins" => 'say "Watch #2 begins"'
