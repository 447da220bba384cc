//! The parts of an ability's HUD.

use super::{Compiler, Node};
use crate::model::HudPart;
use crate::{Blocks, Keys};

const KINDS: [&str; 4] = ["icon", "charges", "button", "bar"];
const MAX_PARTS: usize = 8;

/// The ticks that a bar can show, and whether they are a timer's.
type Span = Option<(u32, bool)>;

impl<B: Blocks> Keys<'_, '_, B> {
    pub(super) fn hud(&mut self, has_charges: bool, span: Span) -> Vec<HudPart> {
        let parts = self.list("hud", MAX_PARTS);
        parts.iter().filter_map(|part| self.compiler.hud_part(part, has_charges, span)).collect()
    }
}

impl<'a, B: Blocks> Compiler<'a, B> {
    fn hud_part(&mut self, node: &Node<'a>, has_charges: bool, span: Span) -> Option<HudPart> {
        let kind = node.get("kind").or_else(|| self.mismatch(node, "a table with the key `kind`"))?;
        let kind = KINDS[self.name(&kind, "kind", &KINDS)?];
        let part = self.table(node, |keys| {
            keys.required("kind");
            Some(match kind {
                "icon" => Ok(HudPart::Icon { name: keys.text("name", "") }),
                "button" => Ok(HudPart::Button { label: keys.text("label", "") }),
                "charges" => has_charges.then_some(HudPart::Charges).ok_or("the ability to have `[charges]`"),
                _ => {
                    let label = keys.text("label", "");
                    let bar = span.map(|(ticks, of_timer)| HudPart::Bar { label, ticks, of_timer });
                    bar.ok_or("a state with a `timer`, or with an exit `after` a time")
                }
            })
        });
        part?.inspect_err(|need| self.refuse(node, format_args!("needs {need}"))).ok()
    }
}
