//! The page's words (`text/en/lesson.js`) say things of each step. These tests hold the cards to them.

use serde_json::{Value, json};

use super::{
    script::{SCRIPT, boost, new_game, place, technology},
    step_at,
};
use crate::{
    game::{
        Area, NamedAction,
        NamedAction::{EndTurn, Pass},
    },
    protocol::{ErrorCode, LessonPlace, Topic},
};

fn shown(step: usize, actions: &[NamedAction]) -> Value {
    let place = LessonPlace { step, actions: actions.into() };
    let shown = step_at(&place).unwrap_or_else(|error| panic!("step {step}, {actions:?}: {error}"));
    serde_json::to_value(shown).unwrap()
}

fn last_turn(actions: &[NamedAction]) -> Value {
    shown(SCRIPT.len() - 1, actions)["state"].take()
}

#[test]
fn every_step_is_the_learners_move_and_its_answer_is_legal() {
    for (index, step) in SCRIPT.iter().enumerate() {
        let state = &shown(index, &[])["state"];
        assert_eq!(state["active"], "red", "{:?}", step.topic);
        let is_legal = |action| state["legal"].as_array().unwrap().contains(&json!(action));
        assert!(step.answer.first().is_none_or(is_legal), "{:?}", step.topic);
    }
}

#[test]
fn every_step_shows_what_its_words_say() {
    let set = json!(*new_game().game().set);
    let agents_catch = set["areas"]["fishery"]["gain"][2].as_i64().unwrap();
    for (index, step) in SCRIPT.iter().enumerate() {
        let (now, before) = (shown(index, &[]), shown(index.saturating_sub(1), &[]));
        let (state, preview) = (&now["state"], &now["preview"]);
        let (me, rival) = (&state["players"]["red"], &state["players"]["blue"]);
        let gained = |part: &str, key: &str| {
            let earlier = &before["state"]["players"]["red"][part][key];
            me[part][key].as_i64().unwrap() - earlier.as_i64().unwrap()
        };
        let lacks = |id: &str, good: &str| {
            let order = set["orders"].as_array().unwrap().iter().find(|order| order["id"] == id);
            order.unwrap()["pay"][good].as_u64() > me["stock"][good].as_u64()
        };
        let orders = |player: &Value| player["completed"].as_array().unwrap().len();
        let is_blocked = rival["power_cards"][0]["area"] == "fishery";
        let holds = match step.topic {
            Topic::FirstOrder => state["step"] == json!({ "type": "opening", "keep": 2 }),
            Topic::SecondOrder => me["orders"] == json!(["order-05"]),
            Topic::Gather => lacks("order-05", "tea"),
            Topic::Complete => gained("stock", "tea") > 0,
            Topic::Majority => {
                gained("score", "orders") > 0 && gained("score", "order_majority") > 0
            }
            Topic::Blocked => is_blocked && lacks("order-13", "fish"),
            Topic::Technology => preview["prices"]["fish-market"] == 0,
            Topic::Industry => gained("score", "industry_majority") > 0,
            Topic::Church => {
                me["power_cards"][2]["power"].as_u64() > me["power_cards"][1]["power"].as_u64()
            }
            Topic::Offering => preview["prices"]["church-3"] == 1,
            Topic::Undo => gained("score", "church") > 0 && state["can_undo"] == true,
            Topic::Boost => lacks("order-13", "copper"),
            Topic::Bonus => state["step"]["power"] == state["rules"]["bonus_powers"][0],
            Topic::Shop => gained("stock", "imports") == 1,
            Topic::RoundEnd => me["next_card"].is_null() && gained("score", "shops") == 1,
            Topic::Upgrade => state["round"] == 1,
            Topic::Customs => me["stock"]["imports"] == 2 && me["score"]["imports"] == 2,
            Topic::Agent => {
                let cleared = me["stock"]["cleared"] == 2 && me["score"]["cleared"] == 2 * 4;
                cleared && me["agents"] == 1 && is_blocked
            }
            Topic::Catch => orders(me) == orders(rival) && gained("stock", "fish") > agents_catch,
            Topic::Goals => gained("score", "order_majority") > 0,
            Topic::Port => me["orders"] == json!([]),
            Topic::Draw => {
                state["step"]["keep"] == 1 && state["drawn"].as_array().unwrap().len() > 1
            }
            Topic::Scoring => me["score"]["total"].as_u64() < rival["score"]["total"].as_u64(),
            Topic::Alone => preview["last_turn"] == true && orders(me) == orders(rival),
        };
        assert!(holds, "{:?}:\n{now}", step.topic);
    }
}

#[test]
fn the_last_turn_can_be_won_in_several_ways_and_lost() {
    let winner = |actions: &[NamedAction]| last_turn(actions)["result"]["winner"].take();
    assert_eq!(winner(&SCRIPT.last().unwrap().answer), "red");
    let by_industry = [place(Area::Laboratory), technology("marine-insurance"), Pass, EndTurn];
    assert_eq!(winner(&by_industry), "red");
    assert_eq!(winner(&[place(Area::SilkMill), Pass, EndTurn]), "blue", "without the boost");
    assert_eq!(winner(&[boost(Area::Chinatown), Pass, Pass, Pass, EndTurn]), "blue");
}

#[test]
fn what_is_not_part_of_the_lesson_is_refused() {
    let refusal = |step, actions| step_at(&LessonPlace { step, actions }).err().map(|it| it.code);
    let last = SCRIPT.len() - 1;
    assert_eq!(refusal(usize::MAX, vec![]), Some(ErrorCode::BadRequest));
    assert_eq!(refusal(2, vec![place(Area::Bank)]), Some(ErrorCode::BadRequest));
    assert_eq!(refusal(last, vec![Pass; 33]), Some(ErrorCode::BadRequest));
    assert_eq!(refusal(last, vec![EndTurn]), Some(ErrorCode::IllegalAction));
}
