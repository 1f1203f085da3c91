//! Talking to NPCs, and accepting, completing and abandoning their quests.

pub mod crafting;
pub mod record;

use anyhow::{Result, bail};
use selda_protocol::{Character, Code, Deed, Notice, NpcInfo, QuestInfo, QuestKind, QuestStatus, Refusal, text};
use selda_world::{Content, TALK_WITHIN, quests};

use self::record::{Award, Feat};
use crate::{
    Relay,
    characters::{
        self,
        inventory::{self, Choice, Fate},
    },
    db,
    rooms::travel,
    session::Session,
};

fn quest<'a>(content: &'a Content, typed: &str) -> Result<&'a QuestInfo, Refusal> {
    let key = text::key(typed);
    let found = content.quests.iter().find(|quest| quest.key == key || text::key(&quest.name) == key);
    found.ok_or_else(|| Code::NotFound.because("There is no such quest."))
}

/// The NPC, if the character stands near enough to be heard.
async fn meet<'a>(relay: &'a Relay, session: &Session, typed: &str) -> Result<&'a NpcInfo, Refusal> {
    let npc = relay.content.npc(&text::key(typed)).ok_or_else(|| Code::NotFound.because("There is no such NPC."))?;
    let here = relay.content.areas[session.place()?.area].map.npcs.iter().find(|(key, _)| *key == npc.key);
    let (_, there) = here.ok_or_else(|| Code::NotHere.because(format!("{} is not here.", npc.name)))?;
    if travel::locate(session, false).await?.at.distance(*there) > TALK_WITHIN.into() {
        return Err(Code::TooFar.because(format!("Stand closer to {}.", npc.name)));
    }
    Ok(npc)
}

pub async fn talk(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    let (npc, character) = (meet(relay, session, typed).await?, session.avatar()?.character);
    if quests::counts(&relay.content, Deed::Talk, &npc.key) {
        let mut tx = db::begin_for(&relay.db, &[session.player.id]).await?;
        record::feats(&mut tx, &relay.content, &[Feat { character, deed: Deed::Talk, what: &npc.key, times: 1 }])
            .await?;
        tx.commit().await?;
        characters::show(relay, &[character]).await;
    }
    session.send(&Notice::Dialogue { npc: npc.key.clone(), text: npc.greeting.clone() });
    Ok(())
}

fn not_on_it(quest: &QuestInfo) -> Refusal {
    Code::NotFound.because(format!("You are not on the quest “{}”.", quest.name))
}

pub async fn accept(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    let quest = quest(&relay.content, typed)?;
    meet(relay, session, &quest.from).await?;
    let (mut tx, Character { id, journal, .. }) = characters::lock_playing(relay, session).await?;
    if !journal.offered.contains(&quest.key) {
        bail!(Code::NotAllowed.because(format!("“{}” is not on offer to you now.", quest.name)));
    }
    sqlx::query("insert into quest_progress values ($1, $2)").bind(id).bind(&quest.key).execute(&mut *tx).await?;
    tx.commit().await?;
    characters::show(relay, &[id]).await;
    session.send(&Notice::Quest { quest: quest.key.clone(), status: QuestStatus::Accepted, prize: None });
    Ok(())
}

const DROP: &str = "delete from quest_progress where character_id = $1 and quest_key = $2";

pub async fn abandon(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    let (quest, id) = (quest(&relay.content, typed)?, session.avatar()?.character);
    if sqlx::query(DROP).bind(id).bind(&quest.key).execute(&relay.db).await?.rows_affected() == 0 {
        bail!(not_on_it(quest));
    }
    characters::show(relay, &[id]).await;
    session.send(&Notice::Quest { quest: quest.key.clone(), status: QuestStatus::Abandoned, prize: None });
    Ok(())
}

pub async fn complete(relay: &std::sync::Arc<Relay>, session: &Session, typed: &str) -> Result<()> {
    let (quest, player) = (quest(&relay.content, typed)?, session.player.id);
    meet(relay, session, &quest.to).await?;
    let (mut tx, Character { id, journal, .. }) = characters::lock_playing(relay, session).await?;
    if !journal.active.iter().find(|errand| errand.quest == quest.key).ok_or_else(|| not_on_it(quest))?.ready {
        bail!(Code::NotReady.because(format!("“{}” is not finished yet.", quest.name)));
    }
    for goal in quest.goals.iter().filter(|goal| goal.deed == Deed::Bring) {
        let item = inventory::item(&relay.content, &goal.what)?;
        Choice { item, piece: None }.take(&mut tx, id, goal.count, Fate::Gone).await?;
    }
    sqlx::query(DROP).bind(id).bind(&quest.key).execute(&mut *tx).await?;
    record::flags(&mut tx, &[(id, &quests::flag(quest))]).await?;
    let mut prize = quest.prize.clone();
    let (source, daily) = (&*quest.key, quest.kind == QuestKind::Bounty);
    let award = Award { player, character: id, source, daily, bound: true, prize: &mut prize };
    record::awards(&mut tx, &relay.content, &mut [award]).await?;
    tx.commit().await?;

    characters::show(relay, &[id]).await;
    record::pay_out(relay, player, &prize);
    session.send(&Notice::Quest { quest: quest.key.clone(), status: QuestStatus::Completed, prize: Some(prize) });
    Ok(())
}
