// Plays through every screen at desktop and phone size, and leaves a picture of each in test-results/screens.
// Run it with `npm run screenshots`.
import { until } from './player.ts';
import { Stack } from './stack.ts';
import { PHONE, launchChromium, visit } from './table.ts';
import { TestWallet } from './wallet.ts';

const DEVICES = { desktop: { viewport: { width: 1280, height: 720 } }, phone: PHONE };
const GIFTS = ['thorn_blade', 'moonlit_saber', 'wisp_lantern', 'healing_draught', 'boar_tusk'];
/** Each by its title, with some words that show once it has loaded. */
const WINDOWS = {
  Merchant: 'Sell all materials',
  Market: 'Nothing is listed',
  Journal: 'First Steps',
  Travel: 'You are here',
  Bank: 'Smallest claim',
};

const stack = await Stack.start();
const browser = await launchChromium({ webgl: false });
try {
  for (const [size, device] of Object.entries(DEVICES)) {
    const wallet = await TestWallet.create();
    const player = await visit(browser, stack.url, { wallet, device });
    const shoot = (name: string) => player.page.screenshot({ path: `test-results/screens/${size}-${name}.png` });
    const open = async (name: string, shows: string, picture = name.toLowerCase().replace(' ', '-')) => {
      await (name in WINDOWS ? player.open(name) : player.click(name));
      await player.sees(shows, player.window);
      await shoot(picture);
    };

    await shoot('title');
    await open('Connect wallet', 'Phantom');
    await player.click('Phantom');
    await player.page.getByLabel('Name', { exact: true }).fill(size === 'phone' ? 'Juniper' : 'Rowan');
    await player.choose('Ranger');
    await player.choose('Crimson');
    await shoot('new-character');
    await player.click('Create');
    await player.arrives('marketplace');

    const friend = await visit(browser, stack.url, { device: { viewport: { width: 400, height: 400 } } });
    await friend.playAsGuest();
    await friend.approach('marketplace', 'npc', 'merchant');
    await friend.page.keyboard.press('Escape');
    await friend.say('Anyone for Greenwood?');
    await player.sees('Anyone for Greenwood?');
    await shoot('marketplace');
    await player.approach('marketplace', 'npc', 'warden');
    await open('Next', 'Healing Draught', 'dialogue');
    await player.click('Accept');
    await player.window.waitFor({ state: 'detached' });

    for (const hero of [friend, player]) {
      await hero.page.keyboard.press('KeyM');
      await hero.click(/^Greenwood/);
      await hero.arrives('greenwood');
    }
    await player.approach('greenwood', 'node', 'oak');
    await player.page.locator('.gauge.work').waitFor();
    await shoot('chopping');
    await player.sees('Oak Timber');
    await friend.say('Take the one on the left!');
    let frame = 0;
    const fight = Promise.all([friend.killSlime(), player.killSlime()]).then(() => 'over');
    await until('see the fight out', async () => {
      if (await player.page.locator('.pop.damage').count()) await shoot(`fight-${frame++}`);
      return (await Promise.race([fight, player.place()])) === 'over';
    });
    await friend.context.close();
    await player.passGate('greenwood', 'marketplace');

    for (const item of GIFTS) await stack.run('admin', 'give', wallet.address, item);
    await stack.run('admin', 'grant', wallet.address, '42.5');
    await player.hasBalance('42.5');
    await player.click('Inventory');
    await open('Moonlit Saber, 1', 'Compared with', 'inventory');
    await player.click('Close');
    for (const [name, shows] of Object.entries(WINDOWS)) {
      await open(name, shows);
      if (name === 'Bank') await open('Claim to my wallet', 'Confirmed', 'claimed');
      await player.click('Close');
    }
    await player.approach('marketplace', 'npc', 'smith');
    await player.sees('Copper Sword', player.window);
    await shoot('crafting');
    await player.click('Close');
    await player.click('Menu');
    await open('Land map', 'Plot 1');
    await player.click('Close');
    await open('Menu', 'Walk');
    await open('Characters', 'Level');
    await player.context.close();
  }
} finally {
  await browser.close();
  await stack.remove();
}
