#include "tests/engine/import/lab_folder.h"

#include "engine/core/platform.h"
#include "engine/core/random.h"
#include "engine/core/text.h"
#include "tests/support/binary_files.h"
#include "tests/support/recipes.h"

#include <cmath>
#include <fmt/ranges.h>
#include <fstream>
#include <set>

namespace cohortex::test {

std::string gridText(const Eigen::MatrixXd& values, const TextStyle& style) {
    std::string text =
        style.header.empty() ? "" : fmt::format("{}{}", fmt::join(style.header, style.separator), style.lineEnd);
    for (int row = 0; row < values.rows(); ++row) {
        text += style.rowNames.empty() ? "" : style.rowNames[row] + style.separator;
        for (int column = 0; column < values.cols(); ++column) {
            text +=
                fmt::format("{}{}", values(row, column), column + 1 < values.cols() ? style.separator : style.lineEnd);
        }
    }
    return text;
}

NamedArray arrayOf(const std::string& name, const Eigen::MatrixXd& values) {
    const Eigen::MatrixXd turned = values.transpose();
    return {name,
            {static_cast<std::size_t>(values.rows()), static_cast<std::size_t>(values.cols())},
            {turned.data(), turned.data() + turned.size()}};
}

std::string replacedText(const std::string& text, const std::string& from, const std::string& to) {
    return QByteArray::fromStdString(text).replace(QByteArrayView(from), QByteArrayView(to)).toStdString();
}

void writeWorkbook(const std::filesystem::path& path, const std::vector<std::pair<std::string, std::string>>& sheets) {
    std::map<std::string, std::string> parts;
    std::string listed;
    std::string links;
    for (const auto& [name, text] : sheets) {
        listed += fmt::format(R"(<sheet name="{0}" r:id="{0}"/>)", name);
        links += fmt::format(R"(<Relationship Id="{0}" Type="t/worksheet" Target="{0}.xml"/>)", name);
        std::string rows;
        for (const std::string& line : splitText(trimmed(text), '\n')) {
            rows += fmt::format(R"(<row><c t="str"><v>{}</v></c></row>)",
                                replacedText(line, ",", R"(</v></c><c t="str"><v>)"));
        }
        parts[fmt::format("xl/{}.xml", name)] = fmt::format("<worksheet><sheetData>{}</sheetData></worksheet>", rows);
    }
    parts["xl/workbook.xml"] = fmt::format(R"(<workbook xmlns:r="r"><sheets>{}</sheets></workbook>)", listed);
    parts["xl/_rels/workbook.xml.rels"] = fmt::format("<Relationships>{}</Relationships>", links);
    writeZip(path, parts);
}

Ambiguity questionOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Ambiguity& question) {
        return question;
    }
    throw std::runtime_error("Nothing was asked.");
}

Words answersTo(const Ambiguity& question) {
    return convertAll(question.choices, &Ambiguity::Choice::value);
}

std::string LabFolder::id(int subject) {
    return fmt::format("s{:02}", subject + 1);
}

std::string LabFolder::group(int subject) {
    return subject % 2 == 0 ? "ASD" : "TD";
}

Words LabFolder::regionNames() {
    return {"Insula_L", "Insula_R", "Cuneus_L", "Cuneus_R", "Vermis", "Caudate_L", "Caudate_R"};
}

Eigen::MatrixXd LabFolder::series(int subject, int timePoints, int regions) {
    Random random(subject + 1);
    Eigen::MatrixXd values(timePoints > 0 ? timePoints : 30 + subject, regions);
    for (int time = 0; time < values.rows(); ++time) {
        for (int region = 0; region < regions; ++region) {
            values(time, region) = random.normal() + (region == 1 || region == 3 ? 2 * values(time, region - 1) : 0);
        }
    }
    return values;
}

Eigen::MatrixXd LabFolder::correlations(int subject) {
    Eigen::MatrixXd unit = series(subject);
    for (auto column : unit.colwise()) {
        column.array() -= column.mean();
        column.normalize();
    }
    Eigen::MatrixXd matrix = unit.transpose().lazyProduct(unit);
    matrix.diagonal().setOnes();
    return matrix;
}

Eigen::MatrixXd LabFolder::fisherZ(int subject) {
    return correlations(subject).unaryExpr([](double value) { return std::atanh(value); });
}

NamedArray LabFolder::stack(const std::string& name, bool subjectsFirst,
                            const std::function<Eigen::MatrixXd(int)>& matrix) {
    NamedArray array = arrayOf(name, matrix(0));
    const std::size_t cells = array.values.size();
    array.shape.insert(subjectsFirst ? array.shape.begin() : array.shape.end(), kSubjects);
    array.values.resize(cells * kSubjects);
    for (int subject = 0; subject < kSubjects; ++subject) {
        const NamedArray one = arrayOf(name, matrix(subject));
        for (std::size_t cell = 0; cell < cells; ++cell) {
            array.values[subjectsFirst ? subject * cells + cell : cell * kSubjects + subject] = one.values[cell];
        }
    }
    return array;
}

std::string LabFolder::tableText() {
    std::string text = "id,group,age,site\n";
    for (int subject = 0; subject < kSubjects; ++subject) {
        text +=
            fmt::format("{},{},{}.5,{}\n", id(subject), group(subject), 20 + subject, subject < 4 ? "North" : "South");
    }
    return text;
}

std::filesystem::path LabFolder::at(const std::string& name) const {
    auto path = (utf8Path(folder_.path().toStdString()) / "lab" / utf8Path(name)).lexically_normal();
    std::filesystem::create_directories(path.parent_path());
    return path;
}

void LabFolder::write(const std::string& name, const std::string& contents) const {
    std::ofstream(at(name), std::ios::binary) << contents;
}

void LabFolder::writeEach(const std::string& name, const std::function<std::string(int)>& contents) const {
    for (int subject = 0; subject < kSubjects; ++subject) {
        write(replacedText(name, "{}", id(subject)), contents(subject));
    }
}

void LabFolder::writeOwn(const std::string& name) const {
    writeEach(name, [](int subject) { return gridText(correlations(subject)); });
}

void LabFolder::writeOthers(const std::string& name) const {
    writeEach(name, [](int subject) { return gridText(correlations(subject + kSubjects)); });
}

void LabFolder::writeMatrices(const TextStyle& style) const {
    writeTable();
    writeEach("scans/{}.csv", [&](int subject) { return gridText(correlations(subject), style); });
}

Recipe LabFolder::options(const Words& words) const {
    Words all = {utf8(at(""))};
    for (const std::string& word : words) {
        all.push_back(word.starts_with("./") ? utf8(at(word)) : word);
    }
    return recipeOf(all);
}

Cohort LabFolder::open(const Words& words) const {
    return importCohort(options(words), {});
}

double errorOf(const Cohort& cohort) {
    if (cohort.size() != LabFolder::kSubjects || cohort.regionCount() != LabFolder::kRegions) {
        return INFINITY;
    }
    double error = 0;
    for (int subject = 0; subject < cohort.size(); ++subject) {
        const Matrix& matrix = cohort.subjects[subject].connectivity();
        if (matrix.hasNaN() || cohort.subjects[subject].group != subject % 2) {
            return INFINITY;
        }
        error = std::max(error, (matrix.cast<double>() - LabFolder::correlations(subject)).cwiseAbs().maxCoeff());
    }
    return error;
}

int unitCount(const Cohort& cohort) {
    const Words units = convertAll(cohort.subjects, &Subject::unit);
    return static_cast<int>(std::set(units.begin(), units.end()).size());
}

QString accountOf(const Cohort& cohort) {
    std::string account = fmt::format("{}\n", fmt::join(convertAll(cohort.notes, &Note::sentence), "\n"));
    for (const Exclusion& one : cohort.excluded) {
        account += fmt::format("{}: {}\n", one.name, one.reason.phrase());
    }
    return QString::fromStdString(account);
}

}  // namespace cohortex::test
