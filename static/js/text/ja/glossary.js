export default {
  // A stock
  "term.copper": "注文書に使う交易品で、銅鉱山で{range}個得られます（余った交易品は3個で1点）。",
  "term.silk": "注文書に使う交易品で、製糸場で{range}個得られます（余った交易品は3個で1点）。",
  "term.tea": "注文書に使う交易品で、茶畑で{range}個得られます（余った交易品は3個で1点）。",
  "term.fish": "注文書に使う交易品で、漁場で{range}個得られます（余った交易品は3個で1点）。",
  "term.yen": "建設・強化・技術カード・交換に使うお金で、銀行で{range}円得られます（余ったお金は2円で1点）。",
  "term.imports": "報酬でもらえる外国の品で、そのままなら1個1点、税関（1回に{range}個まで）を通せば1個4点になります。",
  "term.cleared": "税関を通した舶来品で、1個4点が確定し、お雇い外国人の条件にも数えます。",
  "term.boosts": "エリアを選ぶ前にオンにすると、1枚使ってそのアクションのパワーを+1できます。",

  // A mat
  "term.power_card":
    "手番ごとに小さい順で空いたエリアに置くカードで、数字がパワーになり、そのラウンドの間エリアをふさぎます。",
  "term.agent":
    "条件を満たすと雇え、自分の手番に、使用中も含む好きなエリアでパワー{agent_power}の追加アクションができます。",
  "term.shop":
    "パワー{build_power}以上で使ったエリアに{shop_price}円で建てられ、1点になるほか、持ち主はそこでパワー+1になります。",
  "term.trading_house":
    "パワー{build_power}以上で使ったエリアに{house_prices}円で建てられ、1点とパワー+1に加えて、誰かがそこを使うたびに持ち主に1円が入ります。",
  "term.station": "技術カードで手に入り、置いたエリアで持ち主のパワーが+1になります。",
  "term.goal":
    "{count}に達するとお雇い外国人を1人雇え、使用中も含む好きなエリアでパワー{agent_power}の追加アクションができます。",
  "term.order_majority": "ゲーム終了時に、達成した注文書が多いほうが{majority_points}点を得ます。",
  "term.industry_majority":
    "ゲーム終了時に、技術カードの工業値（歯車の数字）の合計が多いほうが{majority_points}点を得ます。",

  // A prompt
  "term.area": "盤上の10か所の行き先で、パワーが高いほどアクションで多くを得られます。",
  "term.power":
    "カードの数字に追加パワー・自分の建物・技術カードを足したアクションの強さで、{build_power}以上なら建設でき、{bonus_power}以上ならボーナスももらえます。",
  "term.order": "港で手に入り、自分の手番中に書かれた品を払って達成すると、{range}点と報酬を得られます。",
  "term.technology":
    "研究所で手に入り、ゲームの最後まで効果や得点をもたらすほか、工業値の合計で相手を上回れば{majority_points}点になります。",
  "term.industry":
    "技術カードの歯車の数字で、パワーが1足りないごとに{yen}円かかり、終了時に合計が多いほうは{majority_points}点を得ます。",
  "term.church_card": "{range}点になるカードで、教会で信仰値以上のパワーを出すか、足りない分を寄付すると手に入ります。",
  "term.faith": "教会カードの窓の数字で、このパワーがあれば寄付なしで取れ、1足りないごとに寄付が1種類必要です。",
  "term.offering": "教会カードの信仰値にパワーが1足りないごとに、交易品・1円・舶来品から別々の種類を1つずつ納めます。",
  "term.bonus": "パワー{bonus_power}以上のアクションのあとに1枚選び、パワーが届く段の報酬をすべて無料でもらえます。",
  "term.build":
    "パワー{build_power}以上のアクションのあと、そのエリアに店舗か商館を建てると、1点と、次からのパワー+1を得られます。",
  "term.trade": "中華街の好きなレートで、余っているものを足りないものに換えられます。",
  "term.upgrade": "ラウンドの合間に{range}円を払うと、パワーカード1枚がゲームの最後まで強くなります。",
  "term.lock":
    "非公開のカードを見る、または相手に番を渡すため、それ以前の操作も含めて「戻す」で取り消せなくなる印です。",
  "term.turn":
    "カードを1枚置くほか、注文書の達成、お雇い外国人や技術カードの使用ができ、「手番終了」など錠前つきの操作をするまでは取り消せます。",
  "term.round":
    "ゲームは全{rounds}ラウンドで（印1つがその色の人の1手番）、ラウンドが終わるとカードが手札に戻り、すべてのエリアが空きます。",
  "thing.power_card": "パワーカード",
  "thing.area": "エリア",
  "thing.technology": "技術カード",
  "thing.industry": "工業値",
  "thing.faith": "信仰値",
  "thing.offering": "寄付",
  "thing.build": "建設",
  "thing.trade": "交換",
  "thing.upgrade": "強化",
  "thing.lock": "錠前",
  "thing.turn": "手番",
  "thing.round": "ラウンド",
  "term.keys": "← → でほかの項目、Escで閉じる",

  // The words by which a prompt names a term
  "words.agent": "お雇い外国人",
  "words.area": "エリア",
  "words.bonus": "パワーボーナスカード|ボーナスカード|ボーナス",
  "words.boosts": "追加パワーカード|追加パワー",
  "words.build": "建設",
  "words.church_card": "教会カード",
  "words.imports": "舶来品",
  "words.offering": "寄付",
  "words.order": "注文書",
  "words.power_card": "パワーカード",
  "words.power": "パワー",
  "words.station": "駅",
  "words.technology": "技術カード",
  "words.trade": "交換",
  "words.turn": "手番",
  "words.upgrade": "強化",

  // An area's marks
  "mark.title": "印の意味",
  "mark.port": "新しい注文書を何枚引いて、そのうち何枚を手元に残せるかです。",
  "mark.chinatown": "いまのパワーと手持ちの品でできる交換の回数です。",
  "mark.laboratory": "場の技術カードのうち、いまのパワーと所持金で取れる枚数です（ラウンドごとに入れ替わります）。",
  "mark.church": "場の教会カードのうち、いまのパワーと寄付で取れる枚数です。",
  "mark.rent": "ここでアクションをすると、商館を持つ相手に入るお金です。",
  "mark.uses": "ここにカードを置くには、各ラウンド1回の{card}を使います。",
  "mark.card": "{name}が置いたカードで、このラウンドの間、お雇い外国人と一部の技術カード以外ではここを使えません。",
  "mark.openCard": "{name}が置いたカードですが、このエリアはふさがりません。",
  "mark.lastMove": "{name}が直前にアクションをしたエリアです。",
  "mark.points": "ここでアクションをすると、技術カードの効果で得られる点です。",
};
