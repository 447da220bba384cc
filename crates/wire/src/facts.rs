//! What is known of a type while it is compiled, so that a mistake in a derive is a compiler error at its field.
//!
//! A [`Layout`](crate::Layout) checks a whole shape again, since that may come from a file, and since only there is it
//! known which type is the world.

use crate::{Audience, Predict, Role};

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    /// A `Seat`, or an option of one.
    Seat,
    Integer,
    /// A struct.
    Record,
    Collection,
    Other,
}

/// Of a type and all that it holds, short of the entities of a collection.
#[derive(Debug, Clone, Copy)]
pub struct Facts {
    kind: Kind,
    has_floats: bool,
    has_collection: bool,
    has_opaque: bool,
    /// For a collection, whether its entities have one.
    has_owner: bool,
    has_teleports: bool,
    has_prediction: bool,
    /// Whether a field is for the owner or the owner's team alone.
    has_private: bool,
    /// Whether a field of its very own is named `id`.
    has_id: bool,
    /// Why no field can have this type.
    fault: Option<&'static str>,
}

/// What the derive has read on one field.
#[derive(Debug, Clone, Copy)]
pub struct Declared {
    pub is_id: bool,
    pub in_enum: bool,
    pub has_precision: bool,
    pub audience: Audience,
    pub predict: Option<Predict>,
    pub role: Option<Role>,
}

const MISPLACED_COLLECTION: &str = "`Entities` must be a field of the world, or of a plain struct in it: \
    move the collection there, and refer to its members by `Id`";

const MISPLACED_OPAQUE: &str =
    "an `Opaque` must be a field of the world, or of a plain struct in it: move it there";

const NO_OWNER: &str = "this depends on who owns each entity: \
    give the entity's type a field such as `#[replicate(owner)] seat: Seat`";

impl Facts {
    pub const OPAQUE: Self = Self { has_opaque: true, ..Self::of(Kind::Other) };
    pub const FLOAT: Self = Self { has_floats: true, ..Self::of(Kind::Other) };

    pub const fn of(kind: Kind) -> Self {
        Self {
            kind,
            has_floats: false,
            has_collection: false,
            has_opaque: false,
            has_owner: false,
            has_teleports: false,
            has_prediction: false,
            has_private: false,
            has_id: false,
            fault: None,
        }
    }

    pub const fn in_option(self) -> Self {
        let kind = if matches!(self.kind, Kind::Seat) { Kind::Seat } else { Kind::Other };
        Self { kind, ..self.in_array() }
    }

    pub const fn in_array(self) -> Self {
        Self { kind: Kind::Other, has_id: false, fault: self.fault_if_nested(), ..self }
    }

    /// For any place but the world or a plain struct in it.
    const fn fault_if_nested(self) -> Option<&'static str> {
        match self {
            Self { has_collection: true, .. } => Some(MISPLACED_COLLECTION),
            Self { has_opaque: true, .. } => Some(MISPLACED_OPAQUE),
            Self { fault, .. } => fault,
        }
    }

    pub const fn in_collection(self) -> Self {
        let fault = if let Some(fault) = self.fault_if_nested() {
            Some(fault)
        } else if !matches!(self.kind, Kind::Record) {
            Some("`Entities` holds structs: make a struct with this type as a named field")
        } else if self.has_id {
            Some("this entity has a field named `id`, which views use for its own id: rename that field")
        } else if self.has_prediction {
            Some("a field of this entity has `predict`: move that setting here, onto the collection")
        } else if self.has_private && !self.has_owner {
            Some(NO_OWNER)
        } else {
            None
        };
        Self { has_collection: true, has_owner: self.has_owner, fault, ..Self::of(Kind::Collection) }
    }

    /// # Panics
    /// With advice, if the field is wrong. The derive calls it in a constant, so that is a compiler error.
    #[track_caller]
    pub const fn with_field(self, field: Self, declared: Declared) -> Self {
        if let Some(advice) = self.objection(field, declared) {
            panic!("{}", advice);
        }
        let is_private = matches!(declared.audience, Audience::Team | Audience::Owner);
        let is_sent = !matches!(declared.audience, Audience::Server);
        Self {
            has_floats: self.has_floats || field.has_floats,
            has_collection: self.has_collection || field.has_collection,
            has_owner: self.has_owner || field.brings_owner(declared),
            has_teleports: self.has_teleports || field.brings_teleports(declared),
            has_prediction: self.has_prediction || field.has_prediction || declared.predict.is_some(),
            has_private: self.has_private
                || is_sent && (field.has_private || is_private && !field.has_collection),
            has_opaque: self.has_opaque || field.has_opaque,
            has_id: self.has_id || declared.is_id,
            ..self
        }
    }

    const fn brings_owner(self, declared: Declared) -> bool {
        matches!(declared.role, Some(Role::Owner)) || self.has_owner && !self.has_collection
    }

    const fn brings_teleports(self, declared: Declared) -> bool {
        matches!(declared.role, Some(Role::Teleports)) || self.has_teleports
    }

    const fn objection(self, field: Self, declared: Declared) -> Option<&'static str> {
        let is_collection = matches!(field.kind, Kind::Collection);
        let owner_predicts = matches!(declared.predict, Some(Predict::Owner));
        let is_private = matches!(declared.audience, Audience::Team | Audience::Owner);
        let fault = if declared.in_enum { field.fault_if_nested() } else { field.fault };
        Some(if let Some(fault) = fault {
            fault
        } else if declared.predict.is_some() && field.has_opaque {
            "an `Opaque` is never sent, and so cannot be predicted: remove `predict`"
        } else if declared.has_precision && is_collection {
            "a precision does not reach into `Entities`: put it on the entity's own fields"
        } else if declared.has_precision && !field.has_floats {
            "`precision` and `angle` round floats, and this field has none: remove the setting, or use `f32`"
        } else if matches!(declared.role, Some(Role::Owner)) && !matches!(field.kind, Kind::Seat) {
            "`owner` marks the seat that an entity belongs to: make this field a `Seat` or an `Option<Seat>`"
        } else if self.has_owner && field.brings_owner(declared) {
            "an earlier field is the `owner` already: keep that setting on one of them"
        } else if matches!(declared.role, Some(Role::Teleports)) && !matches!(field.kind, Kind::Integer) {
            "`teleports` marks a counter of jumps: write `#[replicate(teleports)] jumps: u8`"
        } else if self.has_teleports && field.brings_teleports(declared) {
            "an earlier field has `teleports` already: keep that setting on one of them"
        } else if owner_predicts && !field.has_collection {
            "only `Entities` have owners: write `predict = all`, or put `predict = owner` on the world's collection"
        } else if is_collection && (owner_predicts || is_private) && !field.has_owner {
            NO_OWNER
        } else if self.has_collection && is_private && !field.has_collection {
            "the world's own fields have no owner: move this into an entity, or write `audience = server`"
        } else {
            return None;
        })
    }
}
