#include "ui/widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QStyle>
#include <array>

namespace cohortex {
namespace {

QPalette themePalette(const Colours& colours) {
    const QColor button = blended(colours.text, colours.surface, colours.dark ? 0.09 : 0.02);
    QPalette palette(button, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, blended(colours.text, colours.surface, 0.38));
    }
    palette.setColor(QPalette::Base, colours.surface);
    palette.setColor(QPalette::AlternateBase, blended(colours.text, colours.surface, 0.03));
    palette.setColor(QPalette::ToolTipBase, colours.surface);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::Disabled, QPalette::Highlight, colours.border);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

QString themeStyleSheet(const Colours& colours) {
    QFile file(":/style.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    const auto tint = [&](const QColor& colour, double share) { return blended(colour, colours.surface, share); };
    const std::initializer_list<std::pair<const char*, QColor>> variables{
        {"@window@", colours.window},
        {"@surface@", colours.surface},
        {"@border@", colours.border},
        {"@text@", colours.text},
        {"@muted@", colours.muted},
        {"@disabled@", tint(colours.text, 0.38)},
        {"@hover@", tint(colours.text, 0.06)},
        {"@accent@", colours.accent},
        {"@accentHover@", blended(colours.text, colours.accent, 0.15)},
        {"@accentTint@", tint(colours.accent, 0.14)},
        {"@onAccent@", colours.onAccent},
        {"@good@", colours.good},
        {"@goodTint@", tint(colours.good, 0.12)},
        {"@warning@", colours.warning},
        {"@warningTint@", tint(colours.warning, 0.13)},
        {"@danger@", colours.danger},
        {"@dangerTint@", tint(colours.danger, 0.12)}};
    for (const auto& [name, colour] : variables) {
        sheet.replace(name, colour.name());
    }
    return sheet;
}

}  // namespace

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

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

const Colours& Theme::colours() {
    return instance().dark_ ? darkColours() : lightColours();
}

void Theme::setDark(bool dark) {
    dark_ = dark;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
    }
    QApplication::setPalette(themePalette(colours()));
    qApp->setStyleSheet(themeStyleSheet(colours()));
    emit changed();
}

}  // namespace cohortex
