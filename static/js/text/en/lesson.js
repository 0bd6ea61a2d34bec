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
  second_order:
    "Keep this one too. Red figures show what you lack. A padlock {lock} only means that a move cannot be undone.",
  gather:
    "Your first order lacks tea {tea}. Each turn, place your lowest card on an area. Its power {bolt} sets what you get.",
  complete: "Now you have the goods. Complete the order: that never costs a turn.",
  majority:
    "{orders} points, plus {majority} for the majority of orders. Points in a dashed box can be lost: these last only while you lead.",
  blocked: "You need fish {fish}, but your rival’s card blocks the Fishery for this round. Try the Laboratory.",
  technology:
    "A technology helps all game. It is free if your power reaches its industry {gear}; otherwise you pay yen.",
  industry: "Industry is the second majority: {majority} points for having the higher total.",
  church:
    "Your cards get stronger through the round. Take this one to the Church. “{label}” counts the cards you can afford.",
  offering:
    "Church cards score at once, and never refill. You are 1 power short of its faith {faith}, so offer 1 thing: tea. Offerings must all differ.",
  undo: "{church} points! Until you end your turn, Undo takes back any move without a padlock {lock}.",
  boost: "Your other order needs copper {copper}. Spend your boost {boost} for 1 extra power at the Copper mine.",
  bonus: "Power {bonusPower} also earns a bonus card. Take this one, for its import {crate}.",
  shop: "With power {buildPower} you may build. A shop adds 1 power whenever you return. A trading house also earns rent.",
  round_end: "That was your last card. When the round ends, all cards come back and every area is free.",
  upgrade:
    "Between rounds, pay yen to upgrade one card for good. The Bank gives yen. Chinatown trades goods, and sells imports {crate}.",
  customs:
    "Your rival drew level on orders, so your majority is gone. Your {imports} imports {crate} score 1 each, but 4 once cleared at Customs.",
  agent: "Clearing {cleared} imports earned a foreign agent: one extra action, even on a blocked area. Go fishing!",
  catch: "Your technology added to the catch. Complete your order, and take the majority back.",
  goals:
    "You also earn an agent for completing {orderGoal} orders, or taking {technologyGoal} technologies or {churchGoal} church cards.",
  port: "You are out of orders. New ones come from the Port, where “{label}” means draw {draw}, keep {keep}.",
  draw: "Keep the one that suits your stock. An unfinished order costs nothing.",
  scoring:
    "Let’s jump to the last turn. These lines add up to the score, and a tie is a draw. Press your score in any game to see them.",
  "scoring.next": "Play the last turn",
  alone: "You are {behind} points behind, and level on orders. Find a turn that wins, on your own!",
  "alone.begun": "Get ahead before you end your turn. Undo and Hint are there to help.",
  "alone.helped": "A boost at the Silk mill fills your order, and that takes the majority.",
  "alone.nearly": "You are ahead! Make or skip the choices that are left.",
  "alone.ahead": "You are ahead! End your turn to win.",
  lost: "{mine} to {theirs}: not quite. Could you complete your order, or take a majority?",
  retry: "Try again",

  "done.title": "You win, {mine} to {theirs}!",
  // From level 9's games on Meiji: see "The built-in sets" in docs/balance.md.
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
