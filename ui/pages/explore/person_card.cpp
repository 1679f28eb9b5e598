#include "ui/pages/explore/person_card.h"

#include "engine/cohort/column_titles.h"
#include "ui/figures/colours.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QImage>
#include <QLabel>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace cohortex {
namespace {

constexpr int kThumbnailPixels = 104;

QImage matrixThumbnail(const Matrix& matrix, const std::vector<int>& order, bool correlations) {
    const std::vector<int> regions = evenSample(order, kThumbnailPixels);
    Matrix shown = matrix(regions, regions);
    shown.diagonal().setZero();
    shown = shown.array().isNaN().select(0, shown);
    const float full = correlations ? 1 : 3 * shown.norm() / static_cast<float>(shown.rows());
    const int size = static_cast<int>(regions.size());
    QImage image(size, size, QImage::Format_RGB32);
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            const float value = shown(row, column);
            image.setPixelColor(
                column, row, blended(value < 0 ? 0x2166ac : 0xb2182b, 0xf7f7f7, std::fmin(1, std::abs(value) / full)));
        }
    }
    return image.scaled(kThumbnailPixels, kThumbnailPixels);
}

}  // namespace

PersonCard::PersonCard(const Explorer& explorer, QWidget* parent)
    : QFrame(parent), explorer_(explorer), matrix_(new QLabel),
      name_(plainLabel({}, TextStyle::Heading, "pointedName")), particulars_(plainLabel({})),
      flags_(plainLabel({}, TextStyle::Body, "pointedFlags")),
      neighbours_(plainLabel({}, TextStyle::Muted, "pointedNeighbours")) {
    setObjectName("pointedCard");
    setProperty("kind", "card");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setFixedWidth(kThumbnailPixels + 14 * fontMetrics().height());
    flags_->setProperty("kind", "badge");
    auto* texts = new QVBoxLayout;
    texts->setSpacing(2);
    for (QLabel* label : {name_, particulars_, flags_, neighbours_}) {
        texts->addWidget(label);
    }
    texts->addStretch(1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(7, 7, 7, 7);
    row->addWidget(matrix_, 0, Qt::AlignTop);
    row->addLayout(texts, 1);
    hide();
}

void PersonCard::showSubject(int subject, const std::vector<int>& neighbours) {
    const Explored& shown = explorer_.shown();
    const Cohort& cohort = explorer_.cohort();
    const Subject& person = cohort.subjects[subject];
    matrix_->setPixmap(
        QPixmap::fromImage(matrixThumbnail(person.connectivity(), shown.regionOrder, cohort.correlations)));
    name_->setText(qText(person.id));

    QStringList particulars;
    for (const Trait& trait : shown.traits->all) {
        const bool usual = trait.kind <= Trait::Kind::Covariate && trait.variable.key != kVolumes;
        if ((usual || &trait == shown.colour) && trait.variable.isKnown(subject)) {
            const QString value = valueText(cohort, trait, subject);
            const bool plain = !trait.variable.isQuantity() && !value.isEmpty() && value[0].isLetter() && usual;
            particulars.append(plain ? value : qText(columnTitle(trait.name())) + QChar::Nbsp + value);
        }
    }
    particulars_->setText(particulars.join(", "));

    QStringList flags;
    const CohortPtr& grouped = explorer_.workspace().work().subset.grouped;
    if (const auto& quality = explorer_.quality(grouped); !quality.empty()) {
        if (const int row = subjectIndex(*grouped, person.id); row >= 0) {
            std::ranges::transform(quality[row].flags, std::back_inserter(flags), qText);
        }
    }
    flags_->setText(flags.join(", "));
    flags_->setVisible(!flags.isEmpty());

    QStringList names;
    for (const int neighbour : neighbours) {
        names.append(qText(cohort.subjects[neighbour].id));
    }
    neighbours_->setText(tr("Most like %1").arg(names.join(", ")));
    show();
    layout()->activate();
    resize(width(), std::max(minimumSizeHint().height(), heightForWidth(width())));
}

}  // namespace cohortex
