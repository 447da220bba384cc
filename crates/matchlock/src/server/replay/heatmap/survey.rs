//! What a heatmap shows, gathered from one replay and added up over many.

use matchlock_core::math::Vec2;
use matchlock_core::{Highlight, Seat, Team, Tick};
use matchlock_replay::{MarkKind, Replay};

use super::Options;
use super::density::{Area, Density};
use super::map::Map;
use super::track::{Axes, Track};
use crate::server::replay::batch::Cause;
use crate::server::replay::{counted, next_sound, seconds};

/// More would hide the heat beneath them.
const MAX_CROSSES: usize = 150;

pub struct Survey {
    pub game: String,
    pub path: String,
    pub axes: Axes,
    pub map: Map,
    /// In ticks.
    pub movement: Density,
    pub deaths: Density,
    /// Each death with its victim's team, while there are few.
    crosses: Vec<(Vec2, Option<Team>)>,
    matches: u64,
    seconds: f64,
}

impl Survey {
    pub fn of(replay: &mut Replay, options: &Options) -> Result<Self, Cause> {
        let track = Track::find(&replay.plan().schema, options.track.as_deref(), options.axes)?;
        let mut survey = Self {
            game: replay.game().to_owned(),
            path: track.path.clone(),
            axes: track.axes,
            map: Map::read(&replay.header().content, options.map.as_deref(), track.axes)?,
            movement: Density::default(),
            deaths: Density::default(),
            crosses: Vec::new(),
            matches: 1,
            seconds: seconds(replay),
        };
        survey.follow(replay, &track, options.team.map(Team))?;
        match options.team {
            _ if survey.movement.total() > 0 => Ok(survey),
            Some(team) => Err(format!("team {team} never has a `{}` in it", track.path).into()),
            None => Err(format!("no tick of it has a `{}`", track.path).into()),
        }
    }

    /// Gives a warning if the maps differ.
    pub fn add(&mut self, other: Self) -> Result<Option<String>, Cause> {
        if other.game != self.game {
            return Err(format!("it is of {:?}, and the first file is of {:?}", other.game, self.game).into());
        }
        self.movement.merge(&other.movement);
        self.deaths.merge(&other.deaths);
        self.crosses.extend(other.crosses);
        self.crosses.truncate(MAX_CROSSES + 1);
        self.matches += other.matches;
        self.seconds += other.seconds;
        Ok((other.map != self.map)
            .then(|| "its map differs from the first file's, which is drawn".to_owned()))
    }

    pub fn crosses(&self) -> &[(Vec2, Option<Team>)] {
        if self.crosses.len() > MAX_CROSSES { &[] } else { &self.crosses }
    }

    pub fn area(&self) -> Area {
        self.map.area().join(self.movement.area).join(self.deaths.area)
    }

    pub fn summary(&self) -> String {
        let matches = counted(self.matches, "match", "matches");
        let deaths = counted(self.deaths.total(), "death", "deaths");
        format!("{matches}, {:.1} minutes, {deaths}", self.seconds / 60.0)
    }

    fn follow(&mut self, replay: &mut Replay, track: &Track, only: Option<Team>) -> Result<(), Cause> {
        let (plan, teams) = (replay.plan().clone(), replay.header().terms.teams.clone());
        let team_of = |seat: Option<Seat>| teams.get(seat?.index()).copied();
        let is_wanted = |seat| only.is_none() || team_of(seat) == only;
        let mut kills = kills(replay).into_iter().filter(|(_, kill)| is_wanted(kill.victim)).peekable();
        let (mut last_places, mut from) = ([None; 256], Tick(0));
        loop {
            let next = next_sound(replay, from)?;
            // A victim may be gone from the world of its last tick, so deaths come first.
            while let Some((_, kill)) = kills.next_if(|&(tick, _)| next.is_none_or(|next| tick <= next)) {
                let stated = kill.place.map(|place| track.axes.project(place.into()));
                let place = stated.or_else(|| last_places[kill.victim?.index()]);
                if let Some(place) = place.filter(|&place| Area::is_near(place)) {
                    self.deaths.add(place, 1);
                    self.crosses.push((place, team_of(kill.victim)));
                }
            }
            let Some(tick) = next else { return Ok(()) };
            for (_, record, _) in plan.entities(replay.sample(tick)?, track.table) {
                let owner = plan.schema.tables[track.table].layout.owner(record).map(Seat);
                let Some(place) = track.place(record, tick).filter(|_| is_wanted(owner)) else { continue };
                self.movement.add(place, 1);
                if let Some(seat) = owner {
                    last_places[seat.index()] = Some(place);
                }
            }
            from = tick + 1;
        }
    }
}

fn kills(replay: &Replay) -> Vec<(Tick, Highlight)> {
    let kills = replay.marks().iter().filter_map(|mark| match &mark.kind {
        MarkKind::Highlight(highlight) if highlight.name == "kill" => Some((mark.tick, highlight.clone())),
        _ => None,
    });
    kills.collect()
}
