#include "ui/widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyle>
#include <QStyleOption>

namespace cohortex {
namespace {

/// Fusion outlines a field by darkening the window's colour, which cannot be seen in a dark theme. A style sheet's
/// border would cost the boxes their arrows.
class OutlinedFusion : public QProxyStyle {
public:
    OutlinedFusion() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_FrameLineEdit || element == PE_Frame || element == PE_PanelButtonTool ||
            element == PE_PanelMenu) {
            outline(*option, *painter);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        if (control == CC_SpinBox || control == CC_ComboBox) {
            outline(*option, *painter);
        }
    }

private:
    static void outline(const QStyleOption& option, QPainter& painter) {
        const Colours& colours = Theme::colours();
        if (!colours.dark) {
            return;
        }
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(option.state.testFlag(State_HasFocus)  ? colours.accent
                       : option.state.testFlag(State_Enabled) ? blended(colours.text, colours.surface, 0.3)
                                                              : colours.border);
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
        painter.restore();
    }
};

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
        QApplication::setStyle(new OutlinedFusion);
    }
    QApplication::setPalette(themePalette(colours()));
    qApp->setStyleSheet(themeStyleSheet(colours()));
    // A new style brings back the system's own fonts for menus and lists.
    QApplication::setFont(QApplication::font());
    emit changed();
}

}  // namespace cohortex
