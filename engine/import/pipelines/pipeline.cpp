#include "engine/import/pipelines/pipeline.h"

#include "engine/core/platform.h"
#include "engine/import/files/name_words.h"

#include <QRegularExpression>

namespace cohortex {
namespace {

const std::vector<Pipeline>& pipelines() {
    static const std::vector all = {dpabiPipeline(), connPipeline(),         bidsPipeline(), fslPipeline(),
                                    braphPipeline(), tractographyPipeline(), uscPipeline()};
    return all;
}

QRegularExpression expressionOfAll(const char* Pipeline::* member) {
    QStringList each;
    for (const Pipeline& pipeline : pipelines()) {
        each.append(pipeline.*member);
    }
    each.removeAll(QString());
    return QRegularExpression(each.join('|'));
}

}  // namespace

std::string personInName(const std::string& name) {
    static const QRegularExpression prefixes = expressionOfAll(&Pipeline::prefix);
    const std::string subject = bidsSubject(name);
    return subject.empty() ? withoutVisit(QString::fromStdString(name).remove(prefixes).toStdString()) : subject;
}

std::optional<FileSet> pipelineSet(const std::filesystem::path& file, bool chosen) {
    for (const Pipeline& pipeline : pipelines()) {
        if (auto set = pipeline.setOf ? pipeline.setOf(file, chosen) : std::nullopt) {
            return set;
        }
    }
    return std::nullopt;
}

bool isAncillaryFile(const std::filesystem::path& file) {
    static const QRegularExpression names = expressionOfAll(&Pipeline::ancillary);
    return QString::fromStdString(fileName(file)).contains(names);
}

bool isNumberedByPipeline(const std::filesystem::path& file) {
    static const QRegularExpression names = expressionOfAll(&Pipeline::numbered);
    return QString::fromStdString(fileName(file)).contains(names);
}

void describeByPipeline(RawScan& scan) {
    for (const Pipeline& pipeline : pipelines()) {
        if (pipeline.describe) {
            pipeline.describe(scan);
        }
    }
}

}  // namespace cohortex
