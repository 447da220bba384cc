/** What the routes carry, as `docs/openapi.json` describes it. */
import type { components } from '../../../generated/openapi';

type Schemas = components['schemas'];

export type Account = Schemas['Account'];
export type Achievement = Schemas['Achievement'];
export type Activity = Schemas['Activity'];
export type Admission = Schemas['Admission'];
export type Ban = Schemas['Ban'];
export type Boot = Schemas['Boot'];
export type Channel = Schemas['Channel'];
export type Channels = Schemas['Channels'];
export type Clan = Schemas['Clan'];
export type ClanMember = Schemas['ClanMember'];
export type ClanSummary = Schemas['ClanSummary'];
export type Friend = Schemas['Friend'];
export type Friends = Schemas['Friends'];
export type Game = Schemas['Game'];
export type Holdings = Schemas['Holdings'];
export type Inbox = Schemas['Inbox'];
export type Item = Schemas['Item'];
export type Killed = Schemas['Killed'];
export type League = Schemas['League'];
export type Leagues = Schemas['Leagues'];
export type LedgerEntry = Schemas['LedgerEntry'];
export type Letter = Schemas['Letter'];
export type Link = Schemas['Link'];
export type Manifest = Schemas['Packs'];
export type MatchRecord = Schemas['MatchRecord'];
export type Membership = Schemas['Membership'];
export type Message = Schemas['Message'];
export type Mode = Schemas['Mode'];
export type Offer = Schemas['Offer'];
export type Party = Schemas['Party'];
export type Person = Schemas['Person'];
export type Profile = Schemas['Profile'];
export type PublicProfile = Schemas['PublicProfile'];
export type Push = Schemas['Push'];
export type QualityLimit = Schemas['QualityLimit'];
export type Queue = Schemas['Queue'];
export type QueueTicket = Schemas['QueueTicket'];
export type Reason = Schemas['Reason'];
export type Region = Schemas['Region'];
export type Release = Schemas['Release'];
export type ReplayPlayer = Schemas['ReplayPlayer'];
export type ReplaySummary = Schemas['ReplaySummary'];
export type Role = Schemas['Role'];
export type Room = Schemas['Room'];
export type Seat = Schemas['Seat'];
export type SeatedPlayer = Schemas['SeatedPlayer'];
export type Services = Schemas['Services'];
export type Slot = Schemas['Slot'];
export type Standing = Schemas['Standing'];
export type Tokens = Schemas['Tokens'];
export type TransferCode = Schemas['TransferCode'];

/** An amount for each id, which is a currency's, an item's or `experience`. */
export type Goods = Offer['price'];
