name: The seats' panel
about: "A line for each seat, with its score and its hand."

needs:
  zones:
    hand: "The cards that each player holds, with one_per: player."

terms:
  # Change this to say more of a seat, such as its bid.
  seat_note(seat): '""'

display:
  seats_heading: '{"score":>14}'
  seats:
    for: seat in players
    text: "  {seat} {score[seat]:>5}  {seat_note(seat)}  {hand[seat]}"
