//! What looks after players.

use crate::Done;
use crate::admin::*;
use crate::chat::*;
use crate::clans::*;
use crate::economy::*;
use crate::profile::History;
use crate::reports::*;

routes! {
    Admin Get "/v1/admin/players": SearchPlayers -> FoundPlayers;
    Admin Get "/v1/admin/players/{id}": InspectPlayer -> PlayerFile, per_game;
    Admin Get "/v1/admin/players/{id}/ledger": InspectLedger -> Ledger, per_game;
    Admin Get "/v1/admin/players/{id}/history": InspectHistory -> History, per_game;
    Admin Post "/v1/admin/players/{id}/items": GrantItem -> Holdings, per_game, keyed, support;
    Admin Post "/v1/admin/players/{id}/credits": Credit -> Holdings, per_game, keyed, support;
    Admin Put "/v1/admin/players/{id}/ban": BanPlayer -> Banned, support;
    Admin Delete "/v1/admin/players/{id}/ban": LiftBan -> Done, support;
    Admin Delete "/v1/admin/players/{id}/sessions": RevokeSessions -> Done, support;
    Admin Put "/v1/admin/replays/{id}/pin": KeepReplay -> Done, support;
    Admin Delete "/v1/admin/replays/{id}/pin": ReleaseReplay -> Done, support;
    Admin Put "/v1/admin/players/{id}/mute": MutePlayer -> Done, support;
    Admin Delete "/v1/admin/players/{id}/mute": LiftMute -> Done, support;
    Admin Get "/v1/admin/players/{id}/chat": InspectChannels -> Channels, support;
    Admin Get "/v1/admin/chat/{channel}/messages": InspectMessages -> Messages, support;
    Admin Delete "/v1/admin/chat/{channel}/messages/{id}": DeleteMessage -> Done, support;
    Admin Delete "/v1/admin/clans/{id}": RemoveClan -> Done, support;
    Admin Get "/v1/admin/reports": ListReports -> Reports, support;
    Admin Put "/v1/admin/reports/{id}": ResolveReport -> Report, support;

    Admin Put "/v1/admin/players/{id}/designer": SetDesigner -> Done, designer;
    Admin Post "/v1/admin/invitations": Invite -> Invitation, support;
    Admin Get "/v1/admin/invitations": ListInvitations -> Invitations, support;
    Admin Delete "/v1/admin/invitations/{code}": WithdrawInvitation -> Done, support;
}
