#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QStandardItemModel>
#include <QStyle>
#include <QTableView>
#include <QTextDocument>
#include <array>
#include <cmath>

namespace cohortex {

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QLabel* plainLabel(const QString& text, TextStyle style, const QString& name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    if (style == TextStyle::Muted) {
        label->setProperty("kind", "muted");
    } else if (style != TextStyle::Body) {
        QFont font = label->font();
        font.setBold(true);
        font.setPointSizeF(font.pointSizeF() * (style == TextStyle::Title ? 1.45 : 1.05));
        label->setFont(font);
    }
    return label;
}

QPushButton* plainButton(const QString& text, const QString& name) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    return button;
}

QPushButton* primaryButton(const QString& text, const QString& name) {
    QPushButton* button = plainButton(text, name);
    button->setProperty("kind", "primary");
    return button;
}

QComboBox* choiceBox(const QString& label, const QString& name, const QStringList& items) {
    auto* box = new QComboBox;
    styleChoiceBox(*box, label, name);
    box->addItems(items);
    return box;
}

void styleChoiceBox(QComboBox& box, const QString& label, const QString& name) {
    box.setObjectName(name);
    box.setAccessibleName(label);
    box.setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box.setMinimumContentsLength(10);
}

void offerItem(QComboBox& box, int index, bool offered) {
    qobject_cast<QStandardItemModel*>(box.model())->item(index)->setEnabled(offered);
}

void styleTable(QTableView& table, const QString& label, const QString& name) {
    table.setObjectName(name);
    table.setAccessibleName(label);
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.setAlternatingRowColors(true);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.verticalHeader()->hide();
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 10);
    table.horizontalHeader()->setHighlightSections(false);
    table.horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table.horizontalHeader()->setStretchLastSection(true);
    table.horizontalHeader()->setResizeContentsPrecision(40);
}

void showOnRightClick(QWidget& widget, QMenu& menu) {
    widget.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&widget, &QWidget::customContextMenuRequested, &menu,
                     [&widget, &menu](const QPoint& point) { menu.popup(widget.mapToGlobal(point)); });
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

QScrollArea* sidePanel(QVBoxLayout*& column) {
    auto* content = new QWidget;
    column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(10);
    content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QScrollArea* area = scrolling(content);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFixedWidth(area->fontMetrics().height() * 24);
    return area;
}

Card::Card(const QString& title, QWidget* content) : body_(new QVBoxLayout(this)) {
    setProperty("kind", "card");
    setAccessibleName(title);
    const int margin = title.isEmpty() && content ? 6 : 12;
    body_->setContentsMargins(margin, margin, margin, margin);
    body_->setSpacing(7);
    if (!title.isEmpty()) {
        body_->addWidget(plainLabel(title, TextStyle::Heading));
    }
    if (content) {
        body_->addWidget(content, 1);
    }
}

QFormLayout* Card::addForm() {
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    body_->addLayout(form);
    return form;
}

Banner::Banner(const QString& name) : label_(plainLabel({})), row_(new QHBoxLayout(this)) {
    setObjectName(name);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    row_->setContentsMargins(10, 6, 8, 6);
    row_->addWidget(label_, 1);
    hide();
}

void Banner::setMessage(const QString& text, Tone tone) {
    constexpr std::array kKinds{"neutral", "good", "warning", "danger"};
    label_->setText(text);
    setProperty("kind", kKinds[static_cast<int>(tone)]);
    style()->unpolish(this);
    style()->polish(this);
    setVisible(!text.isEmpty());
}

QString Banner::text() const {
    return label_->text();
}

QPushButton* Banner::addButton(const QString& text, const QString& name) {
    QPushButton* button = plainButton(text, name);
    row_->addWidget(button);
    return button;
}

}  // namespace cohortex
