//! Each move that the model makes: its instructions, and what the books say of it.
use super::*;

/// A named transaction, and whether the books expect it to land.
type Move = (&'static str, Vec<Instruction>, bool);

impl Terms {
    fn is_live(&self, now: i64) -> bool {
        self.expires_at == NO_EXPIRY || now < self.expires_at
    }
}

impl Books {
    fn debit(&mut self, player: usize, amount: u64) -> bool {
        self.purses[player].checked_sub(amount).map(|rest| self.purses[player] = rest).is_some()
    }

    fn pay_treasury(&mut self, player: usize, amount: u64) -> bool {
        self.treasury += amount;
        self.debit(player, amount) && !self.paused
    }

    fn pay_seller(&mut self, seller: usize, terms: Terms) -> u64 {
        let fee = terms.price * u64::from(terms.fee_bps) / 10_000;
        self.purses[seller] += terms.price - fee;
        self.fees += fee;
        terms.price - fee
    }
}

impl Piece {
    fn is_held_by(&self, player: usize) -> bool {
        self.owner == Some(player) && self.listing.is_none()
    }
}

impl Model {
    /// A move edits the books as if it will land, and they are put back if it must not.
    pub fn make_a_move(&mut self) -> Option<(&'static str, usize, bool)> {
        let (before, mut actor) = (self.books.clone(), self.below(PLAYERS));
        let chosen = match self.below(20) {
            0..3 => self.money(actor),
            3..5 => self.administration(actor),
            5..7 => self.minting(actor),
            7..13 => self.piece_move(&mut actor),
            13..17 => self.bid_move(&mut actor),
            _ => self.land_move(&mut actor),
        };
        let Some((name, instructions, expected)) = chosen else {
            self.books = before;
            return None;
        };
        let admin = self.game.admin.insecure_clone();
        let instructions = [&compute_budget(MINT_UNITS, 0)[..], &instructions].concat();
        let outcome = self.game.send(&instructions, &[&self.players[actor], &admin, &self.deputy]);
        assert_eq!(outcome.is_ok(), expected, "{name}: {outcome:#?}");
        if !expected {
            self.books = before;
        } else if name == "admin_accept" {
            std::mem::swap(&mut self.game.admin, &mut self.deputy);
        }
        Some((name, actor, expected))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.game.rng.random_range(0..bound)
    }

    fn amount(&mut self) -> u64 {
        [0, 1, 39, 400, 999, 2_500, 2_501, 9_000][self.below(8)]
    }

    fn terms(&mut self) -> Terms {
        let now = self.game.now();
        let expires_at = [NO_EXPIRY, NO_EXPIRY, now, now + 10, now + 40, now + 90][self.below(6)];
        Terms { price: self.amount(), expires_at, fee_bps: self.books.fee_bps }
    }

    fn kind(&mut self) -> ([u8; 24], u8) {
        (encode_key(["axe", "axe", "bow"][self.below(3)]).unwrap(), self.below(3) as u8)
    }

    /// Mostly one that has not been burned.
    fn piece(&mut self) -> Option<usize> {
        let any = self.below(10) == 0;
        let pieces = self.books.pieces.iter().enumerate();
        let choices: Vec<usize> =
            pieces.filter(|(_, piece)| any || piece.owner.is_some()).map(|(index, _)| index).collect();
        choices.get(self.below(choices.len().max(1))).copied()
    }

    /// Mostly lets the player with the right act, so that moves land often enough.
    fn favour(&mut self, actor: &mut usize, rightful: Option<usize>) -> (usize, Pubkey) {
        if self.below(5) > 0 {
            *actor = rightful.unwrap_or(*actor);
        }
        (*actor, self.players[*actor].pubkey())
    }

    fn money(&mut self, actor: usize) -> Option<Move> {
        let (selda, me, amount, choice) = (self.game.selda, self.players[actor].pubkey(), self.amount(), self.below(8));
        let books = &mut self.books;
        Some(match choice {
            0..5 => {
                let total = (books.paid[actor] + amount * 3).saturating_sub(100);
                let owed = total.saturating_sub(books.paid[actor]);
                let paid = owed.min(self.game.config().payout_available(self.game.now()));
                books.paid[actor] += paid;
                books.purses[actor] += paid;
                books.treasury -= paid;
                let claim = self.game.claim_voucher(&me, total).instructions(&selda, &self.game.relay, &me);
                ("claim", claim.into(), !books.paused && (owed == 0 || paid > 0))
            }
            5 => ("deposit", vec![selda.deposit(&me, amount)], books.pay_treasury(actor, amount) && amount > 0),
            6 => {
                books.treasury += std::mem::take(&mut books.fees);
                ("fees_sweep", vec![selda.fees_sweep()], true)
            }
            _ => {
                let all = books.purses[actor];
                let close =
                    anchor_spl::token::spl_token::instruction::close_account(&TOKEN, &selda.purse(&me), &me, &me, &[]);
                let lands = books.pay_treasury(actor, all) && all > 0;
                ("close the SELDA account", vec![selda.deposit(&me, all), close.unwrap()], lands)
            }
        })
    }

    fn administration(&mut self, payee: usize) -> Option<Move> {
        let (selda, admin, now) = (self.game.selda, self.game.admin.pubkey(), self.game.now());
        let (amount, choice) =
            (self.amount(), if self.books.paused { self.below(2) * self.below(13) } else { self.below(13) });
        let (books, purse) = (&mut self.books, |player: usize| selda.purse(&self.players[player].pubkey()));
        let (name, instruction, lands) = match choice {
            0 => {
                books.paused = !books.paused;
                ("pause_set", selda.pause_set(&admin, books.paused), true)
            }
            1 => {
                books.fee_bps = (amount % 1_100) as u16;
                (
                    "settings_update",
                    selda.settings_update(&admin, Settings { fee_bps: books.fee_bps, ..SETTINGS }),
                    true,
                )
            }
            2 => {
                self.game.relay = self.game.newcomer();
                ("relay_rotate", selda.relay_rotate(&admin, &self.game.relay.pubkey()), true)
            }
            3 => {
                books.successor_named = amount > 0;
                ("admin_propose", selda.admin_propose(&admin, (amount > 0).then(|| self.deputy.pubkey())), true)
            }
            4 => {
                ("admin_accept", selda.admin_accept(&self.deputy.pubkey()), std::mem::take(&mut books.successor_named))
            }
            5 | 6 => {
                let lands = books.withdrawal.replace((payee, amount, now + 20)).is_none()
                    && amount > 0
                    && self.game.tokens(&purse(payee)).is_some();
                ("withdrawal_request", selda.withdrawal_request(&admin, &purse(payee), amount), lands)
            }
            7 => ("withdrawal_cancel", selda.withdrawal_cancel(&admin), books.withdrawal.take().is_some()),
            8 | 9 => {
                let (payee, amount, ready_at) = books.withdrawal.take().unwrap_or((payee, 0, i64::MAX));
                books.treasury -= amount;
                books.purses[payee] += amount;
                let lands = now >= ready_at && self.game.tokens(&purse(payee)).is_some();
                ("withdrawal_execute", selda.withdrawal_execute(&admin, &purse(payee)), lands)
            }
            10 => ("base_uri_set", selda.base_uri_set(&admin, &format!("https://{amount}.test")), true),
            11 => ("initialize", selda.initialize(&admin, self.game.genesis(), None), false),
            _ => ("collection_create", selda.collection_create(&admin), false),
        };
        Some((name, vec![instruction], lands))
    }

    fn minting(&mut self, actor: usize) -> Option<Move> {
        let ((kind, rarity), now) = (self.kind(), self.game.now());
        let voucher = self.game.item_voucher(&self.players[actor], decode_key(&kind), rarity);
        let mint = self.game.selda.addresses.item(&voucher.item.id);
        self.books.pieces.push(Piece { mint, owner: Some(actor), kind, rarity, minted_at: now, listing: None });
        let lands = !self.books.paused && self.game.config().mints_available(now) > 0;
        Some(("item_mint", voucher.instructions(&self.game.selda, &self.game.relay).into(), lands))
    }

    fn piece_move(&mut self, actor: &mut usize) -> Option<Move> {
        let index = self.piece()?;
        let (piece @ Piece { mint, owner, .. }, other) = (self.books.pieces[index], *actor);
        let ((by, me), terms, choice) = (self.favour(actor, owner), self.terms(), self.below(12));
        let (selda, now, running) = (self.game.selda, self.game.now(), !self.books.paused);
        let (seller, books) = (self.players[owner.unwrap_or(by)].pubkey(), &mut self.books);
        let is_live = piece.listing.is_some_and(|(terms, _)| terms.is_live(now));
        let (name, instruction, lands) = match (choice, piece.listing) {
            (0, _) => {
                books.pieces[index].owner = None;
                ("item_burn", selda.item_burn(&me, &mint), piece.is_held_by(by) && piece.kind != DEED_KIND)
            }
            (1, _) => {
                books.pieces[index].owner = None;
                let burn = anchor_spl::token::spl_token::instruction::burn(
                    &TOKEN,
                    &token_address(&me, &mint),
                    &mint,
                    &me,
                    &[],
                    1,
                );
                ("burn by the token program", burn.unwrap(), piece.is_held_by(by))
            }
            (2, _) if owner.is_some() => ("metadata_refresh", selda.metadata_refresh(&mint), true),
            (3, Some(_)) => {
                let close = anchor_spl::token::spl_token::instruction::close_account;
                let held = token_address(&me, &mint);
                (
                    "close the NFT account",
                    close(&TOKEN, &held, &me, &me, &[]).unwrap(),
                    self.game.tokens(&held).is_some(),
                )
            }
            (4 | 5, Some((listed, only))) => {
                books.pieces[index].listing = Some((Terms { price: terms.price, ..listed }, only));
                let lands = running && is_live && owner == Some(by) && terms.price > 0;
                ("listing_reprice", selda.listing_reprice(&me, &mint, terms.price), lands)
            }
            (6 | 7, Some(_)) => {
                (books.pieces[index].listing, *actor) = (None, other);
                let close = selda.listing_close(&self.players[other].pubkey(), &seller, &mint);
                ("listing_close", close, owner == Some(other) || !is_live)
            }
            (8.., Some((listed, only))) => {
                (books.pieces[index].listing, books.pieces[index].owner, *actor) = (None, Some(other), other);
                let most = listed.price - u64::from(terms.price == 0);
                let lands =
                    books.debit(other, listed.price) && most == listed.price && only.is_none_or(|it| it == other);
                books.pay_seller(owner?, listed);
                let buy = selda.listing_buy(&self.players[other].pubkey(), &seller, &mint, most);
                ("listing_buy", buy, lands && running && is_live)
            }
            _ => {
                let only = (choice == 4).then_some(other);
                books.pieces[index].listing = Some((terms, only));
                let buyer = only.map(|only| self.players[only].pubkey());
                let lands = running && piece.is_held_by(by) && terms.price > 0 && terms.is_live(now);
                ("listing_create", selda.listing_create(&me, &mint, terms.price, terms.expires_at, buyer), lands)
            }
        };
        Some((name, vec![instruction], lands))
    }

    fn bid_move(&mut self, actor: &mut usize) -> Option<Move> {
        let (key @ (bidder, id), index) = ((*actor, self.below(2) as u64), self.piece()?);
        let (piece @ Piece { mint, .. }, terms, choice) = (self.books.pieces[index], self.terms(), self.below(6));
        let (selda, now, running) = (self.game.selda, self.game.now(), !self.books.paused);
        let wallet = self.players[bidder].pubkey();
        let Some((bid, target, wanted)) = self.books.bids.get(&key).copied() else {
            let (target, wanted) = match choice as u32 {
                0 if piece.owner.is_some() => (BidTarget::Nft { mint }, 1),
                quantity => (BidTarget::Kind { kind: piece.kind, min_rarity: self.below(2) as u8, quantity }, quantity),
            };
            self.books.bids.insert(key, (terms, target, wanted));
            let funds = terms.price * u64::from(wanted);
            let lands = self.books.debit(bidder, funds) && running && funds > 0 && terms.is_live(now);
            return Some((
                "bid_create",
                vec![selda.bid_create(&wallet, id, target, terms.price, terms.expires_at)],
                lands,
            ));
        };
        let (other, funds) = (self.below(PLAYERS), bid.price * u64::from(wanted));
        Some(match choice {
            0 => {
                self.books.bids.insert(key, (Terms { price: terms.price, ..bid }, target, wanted));
                self.books.purses[bidder] += funds;
                let is_funded = self.books.debit(bidder, terms.price * u64::from(wanted));
                let lands = is_funded && running && terms.price > 0 && bid.is_live(now);
                ("bid_reprice", vec![selda.bid_reprice(&wallet, id, terms.price)], lands)
            }
            1 => {
                self.books.bids.remove(&key);
                self.books.purses[bidder] += funds;
                *actor = other;
                let close = selda.bid_close(&self.players[other].pubkey(), &wallet, id);
                ("bid_close", vec![close], other == bidder || !bid.is_live(now))
            }
            _ => {
                let (by, me) = self.favour(actor, piece.owner);
                let fits = match target {
                    BidTarget::Nft { mint: only } => only == mint,
                    BidTarget::Kind { kind, min_rarity, .. } => {
                        kind == piece.kind && piece.rarity >= min_rarity && now >= piece.minted_at + 15
                    }
                };
                self.books.pieces[index] = Piece { owner: Some(bidder), listing: None, ..piece };
                self.books.bids.insert(key, (bid, target, wanted - 1));
                self.books.bids.retain(|_, (.., wanted)| *wanted > 0);
                let is_greedy = terms.price == 0;
                let least = self.books.pay_seller(by, bid) + u64::from(is_greedy);
                let instructions = selda.bid_accept_listed(&me, &wallet, id, &mint, least);
                let lands = fits && running && bid.is_live(now) && piece.owner == Some(by) && !is_greedy;
                ("bid_accept", instructions[usize::from(piece.listing.is_none())..].into(), lands)
            }
        })
    }

    fn land_move(&mut self, actor: &mut usize) -> Option<Move> {
        let (number, amount, choice) = (self.below(3) as u32, self.amount(), self.below(8));
        let (selda, admin, area) = (self.game.selda, self.game.admin.pubkey(), encode_key("hub").unwrap());
        let Some(mut land) = self.books.plots.get(&number).copied() else {
            self.books.plots.insert(number, Land { price: amount, deed: None, tier: 0 });
            return Some(("plot_create", vec![selda.plot_create(&admin, number, area, amount)], amount > 0));
        };
        let (plot, deed) = (self.game.plot(number), land.deed.map(|deed| self.books.pieces[deed]));
        let owner = deed.and_then(|deed| deed.owner);
        let (by, me) = self.favour(actor, owner);
        let books = &mut self.books;
        let (may, is_built) = (!books.paused && deed.is_some_and(|deed| deed.is_held_by(by)), land.tier > 0);
        let (name, instruction, lands) = match choice {
            0 => {
                land.price = amount;
                ("plot_update", selda.plot_update(&admin, number, area, amount), amount > 0)
            }
            _ if choice == 1 || owner.is_none() => {
                let (mint, minted_at) = (selda.addresses.deed(number, plot.deeds_issued), self.game.now());
                land = Land { deed: Some(books.pieces.len()), tier: 0, ..land };
                books.pieces.push(Piece {
                    mint,
                    owner: Some(by),
                    kind: DEED_KIND,
                    rarity: 0,
                    minted_at,
                    listing: None,
                });
                let lands = books.pay_treasury(by, land.price) && owner.is_none() && amount >= land.price;
                ("plot_buy", selda.plot_buy(&me, &plot, amount), lands)
            }
            2 => ("home_rename", selda.home_rename(&me, &plot, "Den"), may && is_built),
            3 => ("home_recolor", selda.home_recolor(&me, &plot, COLORS), may && is_built),
            4 | 5 => {
                land.tier = 1;
                let lands = books.pay_treasury(by, 100) && may && !is_built && amount >= 100;
                ("home_build", selda.home_build(&me, &plot, "Hut", COLORS, amount), lands)
            }
            _ => {
                land.tier += 1;
                let cost = 100 * u64::from(land.tier);
                let lands = books.pay_treasury(by, cost) && may && is_built && land.tier <= 3 && amount >= cost;
                ("home_upgrade", selda.home_upgrade(&me, &plot, land.tier, amount), lands)
            }
        };
        books.plots.insert(number, land);
        Some((name, vec![instruction], lands))
    }
}
