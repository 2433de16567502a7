package dev.idgen.series.internal;

/**
 * The characters of a field, with Damm's check character for them. Each character steps a state,
 * which starts at 0, through a totally anti-symmetric quasigroup, and the last state is the check.
 * So any one wrong character and any swap of neighbours, the check included, is caught.
 */
enum Alphabet {
  DECIMAL("0123456789") {
    @Override
    int step(int state, int value) {
      return DAMM.charAt(10 * state + value) - '0';
    }
  },
  CROCKFORD("0123456789ABCDEFGHJKMNPQRSTVWXYZ") {
    /** Multiplies the sum by x in GF(32), modulo x^5 + x^2 + 1. */
    @Override
    int step(int state, int value) {
      int doubled = (state ^ value) << 1;
      return doubled < 32 ? doubled : doubled ^ 0b100101;
    }
  };

  /** Damm's quasigroup of order 10, row by row. */
  private static final String DAMM =
      "0317598642709215486342068713591750983426612304597836742095815869720134894536201794386172052581436790";

  final String characters;

  Alphabet(String characters) {
    this.characters = characters;
  }

  abstract int step(int state, int value);

  char checkOf(CharSequence text) {
    int state = 0;
    for (int i = 0; i < text.length(); i++) {
      state = step(state, characters.indexOf(text.charAt(i)));
    }
    return characters.charAt(state);
  }

  boolean has(int character) {
    return characters.indexOf(character) >= 0;
  }
}
