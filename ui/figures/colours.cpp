#include "ui/figures/colours.h"

#include <array>

namespace cohortex {

const Colours& lightColours() {
    static const Colours colours{.window = 0xf2f4f7,
                                 .surface = 0xffffff,
                                 .border = 0xd5dae1,
                                 .grid = 0xebeef2,
                                 .text = 0x1b2430,
                                 .muted = 0x5d6877,
                                 .accent = 0x0b67ad,
                                 .onAccent = 0xffffff,
                                 .good = 0x00785a,
                                 .warning = 0xa85f00,
                                 .danger = 0xb83220};
    return colours;
}

const Colours& darkColours() {
    static const Colours colours{.window = 0x171b21,
                                 .surface = 0x21262e,
                                 .border = 0x39414d,
                                 .grid = 0x2d343e,
                                 .text = 0xe4e8ee,
                                 .muted = 0x9aa5b4,
                                 .accent = 0x5cb0ee,
                                 .onAccent = 0x0d1620,
                                 .good = 0x45c8a0,
                                 .warning = 0xf0b24a,
                                 .danger = 0xff8570,
                                 .dark = true};
    return colours;
}

QColor seriesColour(int index) {
    // After Okabe and Ito, whose set has seven; the last three differ from those in lightness.
    constexpr std::array<QRgb, 10> kPalette{0x1b7fc2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00,
                                            0x56b4e9, 0xd9c921, 0x8f3b76, 0x7d8a96, 0x6a5acd};
    return kPalette[index % kPalette.size()];
}

QColor blended(const QColor& colour, const QColor& background, double share) {
    const auto mix = [share](int front, int back) { return qRound(share * front + (1 - share) * back); };
    return {mix(colour.red(), background.red()), mix(colour.green(), background.green()),
            mix(colour.blue(), background.blue())};
}

}  // namespace cohortex
