// The lesson. The tests in src/lesson/ hold the cards to what each step says.
export default {
  "welcome.title": "Learn by playing",
  "welcome.text":
    "Yokohama’s port has just opened to the world, and you are one of two rival merchants. Gather goods, fill orders and invest in new ideas. After {rounds} rounds, the most points wins.",
  "welcome.begin": "Begin",
  skip: "Skip the lesson",
  leave: "Leave the lesson",
  restart: "Start the lesson again",
  progress: "Step {step} of {steps}",
  you: "You",
  rival: "Rival",
  wrong: "A fair move in a real game. For now, follow the dashed mark.",
  thenEnd: "Now press End turn, at the top.",
  clock: "Your clock is running in your game.",
  back: "Back to your game",

  first_order: "Orders bring most points. Each asks for goods, and pays points {star}. Keep the marked one.",
  second_order: "You begin with two orders. Keep this one too. Red figures show what you lack.",
  gather:
    "Your first order lacks tea {tea}. Each turn, place your lowest card on an area. Its power {bolt} sets what you get.",
  complete: "Now you have the goods. Complete the order: that never costs a turn.",
  majority:
    "{orders} points, plus {majority} for the majority: yours only while you have completed more orders than your rival.",
  blocked: "You need fish {fish}, but your rival’s card blocks the Fishery for this round. Try the Laboratory.",
  technology:
    "A technology helps all game. It is free if your power reaches its industry {gear}; otherwise you pay yen.",
  industry: "Industry is the second majority: {majority} points for having the higher total.",
  church: "Your cards get stronger through the round, so areas give more. Take this one to the Church.",
  offering:
    "Church cards are quick points. This one asks for faith {faith}. Your power is 1 short, so offer 1 thing: your tea.",
  undo: "{church} points! Until you end your turn, Undo takes moves back. A padlock {lock} marks those it cannot.",
  boost: "Your other order needs copper {copper}. Spend your boost {boost} for 1 extra power at the Copper mine.",
  bonus: "Power {bonusPower} also earns a bonus card. Take this one, for its import {crate}.",
  shop: "With power {buildPower} you may build. A shop adds 1 power whenever you return. A trading house also earns rent.",
  round_end: "That was your last card. When the round ends, all cards come back and every area is free.",
  upgrade:
    "Between rounds, pay yen to upgrade one card for good. The Bank gives yen, and Chinatown trades it for goods.",
  customs: "Your {imports} imports {crate} are worth 1 point each. Cleared at Customs, each is worth 4.",
  agent: "Clearing {cleared} imports earned a foreign agent: one extra action, even on a blocked area. Go fishing!",
  catch: "Your technology added to the catch. Your rival has drawn level on orders, so take the majority back.",
  goals:
    "You also earn an agent for completing {orderGoal} orders, or taking {technologyGoal} technologies or {churchGoal} church cards.",
  port: "You are out of orders. New ones come from the Port.",
  draw: "Keep the one that suits your stock. An unfinished order costs nothing.",
  scoring:
    "Let’s jump to the last turn. The final score adds up these lines. Press your score in any game to see them.",
  "scoring.next": "Play the last turn",
  alone: "You are {behind} points behind, and level on orders. Find a turn that wins, on your own!",
  "alone.begun": "Get ahead before you end your turn. Undo and Hint are there to help.",
  "alone.helped": "A boost at the Silk mill fills your order, and that takes the majority.",
  "alone.ahead": "You are ahead! End your turn to win.",
  lost: "{mine} to {theirs}: not quite. Could you complete your order, or take a majority?",
  retry: "Try again",

  "done.title": "You win, {mine} to {theirs}!",
  "done.text": "Three habits of strong play:",
  "advice.orders": "Keep orders coming.",
  "advice.orders.why": "They bring two fifths of the points.",
  "advice.opening": "Open with a cheap technology that pays every round.",
  "advice.opening.why": "If none shows, go to the Bank.",
  "advice.church": "Remember the Church and Customs.",
  "advice.church.why": "Together they bring nearly a third.",
  "done.join": "On to {name}’s game",
  "done.play": "Play a real game",
};
