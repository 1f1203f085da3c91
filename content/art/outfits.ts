// Faces and clothes that NPCs share, as rows for `Figures`.

function recolour(rows: string, from: string, to: string): string {
  return rows.replace(new RegExp(`[${from}]`, 'g'), (colour) => to.charAt(from.indexOf(colour)));
}

/** The last five rows of a head. `hair` and `skin` are two shades each, dark first. */
export function face(look: 'plain' | 'bearded' | 'braided', hair: string, skin = 'TS'): string {
  const looks = {
    plain: '...iSSSSSSSTh... ..SiSkSSSSkThT.. ..TSSkSSSSkSTT.. ...TSSSSSSSST... .....TSooST.....',
    bearded: '...iSiiSShhTh... ..SiSkSSSSkThT.. ..TiSkSSSSkThT.. ...iiiiTTihhh... ....iiioohhh....',
    braided: '..iiiSSiSSShhh.. ..iiSkSSSSkShh.. ..ihSkSSSSkThh.. ..i.qSSSSSSq.h.. ..i..TSooST..h..',
  };
  return recolour(looks[look], 'hiTS', hair + skin);
}

/** `cloth` is three shades and `trim` two, dark first. */
export function body(cut: 'robe' | 'tunic' | 'apron' | 'armour', cloth: string, trim: string, skin = 'TS'): string {
  const cuts = {
    robe: `
      ....utyzzyts....
      ...uuttzyttss...
      ..uusttzyttsss..
      ..utsttzyttsts..
      ..SSuttzyttsST..
      ....uttzytts....
      ...uuttzyttss...
      ...utstzytsts...
      ...zzzzzyyyyy...`,
    tunic: `
      ....utzzyyts....
      ...uuttzyttss...
      ..uusttttttsss..
      ..SSshhzyhhsST..
      ..STuttttttsST..
      ....uttsstts....
      ....111..111....
      ....hhh..hhh....
      ...iiih..iihh...`,
    apron: `
      ...uutzttytss...
      ..uuttzzzyttss..
      .SSStzzzzzytSST.
      .SSTzzzzzzyySTT.
      .STThhhhhhhhTTT.
      ....zzzyyzyy....
      ....zzzzzzyy....
      ....hhh..hhh....
      ...iiih..iihh...`,
    armour: `
      ..554utttts443..
      .5w54utzyts4332.
      .t443uzzyys332s.
      .t54.utzyts.43s.
      .t43hhhzyhhh32s.
      .tt.uttttttsass.
      .ts.543ts432.ss.
      ....432..432....
      ...5443..4332...`,
  };
  return recolour(cuts[cut], 'stuyzTS', cloth + trim + skin);
}
