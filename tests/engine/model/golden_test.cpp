#include "engine/graph/group_graph.h"
#include "tests/engine/model/network_step.h"
#include "tests/support/matrices.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cohortex;
using namespace cohortex::test;

namespace {

constexpr Architecture kGoldenArchitecture{
    .regions = 12, .order = 3, .layers = 2, .features = 4, .lastLayerRelu = true};

/// The scores are small differences of sums a hundred times their size, which costs two of float32's seven digits.
constexpr float kFloatAccuracy = 1e-4F;

void appendNumbers(const QJsonValue& value, std::vector<float>& numbers) {
    if (value.isDouble()) {
        numbers.push_back(static_cast<float>(value.toDouble()));
    }
    for (const auto& item : value.toArray()) {
        appendNumbers(item, numbers);
    }
}

Matrix jsonMatrix(const QJsonValue& value, int rows) {
    std::vector<float> numbers;
    appendNumbers(value, numbers);
    return Matrix::Map(numbers.data(), rows, std::ssize(numbers) / rows);
}

Weights goldenWeights(const QJsonValue& values) {
    Weights weights(kGoldenArchitecture);
    for (int layer = 0; layer < 2; ++layer) {
        for (int term = 0; term < 3; ++term) {
            weights.filter(layer).middleCols(4 * term, 4) =
                jsonMatrix(values[QString("w%1").arg(layer + 1)][term], kGoldenArchitecture.inputsOf(layer));
        }
        weights.bias(layer) = jsonMatrix(values[QString("b%1").arg(layer + 1)], 12);
    }
    weights.readout() = jsonMatrix(values["readout"], 1);
    weights.constants()(kOffset) = static_cast<float>(values["offset"].toDouble());
    return weights;
}

}  // namespace

/// Against the exact outputs of a tiny network in PyTorch.
class GoldenTest : public QObject {
    Q_OBJECT

    QJsonDocument golden_;
    Matrix edges_{6, edgeVectorSize(12)};
    Matrix adjacency_;

private slots:
    void initTestCase() {
        QFile file(fixture("golden.json"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        golden_ = QJsonDocument::fromJson(file.readAll());
        Matrix mean = Matrix::Zero(12, 12);
        for (int subject = 0; subject < 6; ++subject) {
            const Matrix connectivity = jsonMatrix(golden_["matrices"][subject], 12);
            packEdges(connectivity, edges_.row(subject));
            mean += connectivity / 6;
        }
        adjacency_ = nearestNeighbourGraph(mean, golden_["neighbours"].toInt());
    }

    void graph() {
        QVERIFY(adjacency_ == jsonMatrix(golden_["adjacency"], 12));
        QVERIFY(relativeError(scaledLaplacian(adjacency_), jsonMatrix(golden_["scaled_laplacian"], 12)) <
                kFloatAccuracy);
    }

    void step_data() {
        QTest::addColumn<QString>("loss");
        QTest::newRow("hinge") << "hinge";
        QTest::newRow("constrained_variance") << "constrained-variance";
        QTest::newRow("global_loss") << "global";
    }

    void step() {
        QFETCH(QString, loss);
        const Matrix labels = jsonMatrix(golden_["labels"], 1);
        const std::vector<int> groups(labels.data(), labels.data() + labels.size());
        const ChebyshevFilter filter(scaledLaplacian(adjacency_), 3);
        const Weights weights = goldenWeights(golden_["parameters"]);
        const StepResult result =
            networkStep(kGoldenArchitecture, *layeredEncoder(kGoldenArchitecture, filter, {}), weights, edges_, groups,
                        TrainingSettings({{"loss", loss.toStdString()}}).loss);
        const Matrix scores = jsonMatrix(golden_["scores"], 6);
        QVERIFY(relativeError(result.embeddings, jsonMatrix(golden_["embeddings"], 6)) < kFloatAccuracy);
        QCOMPARE_LT(relativeError(result.scores, scores.triangularView<Eigen::StrictlyLower>()), kFloatAccuracy);
        const Comparison compare = networkComparison(kGoldenArchitecture, weights);
        QVERIFY(relativeError(compare({result.embeddings}, {result.embeddings}), scores) < kFloatAccuracy);

        const QJsonValue expected = golden_["losses"][QTest::currentDataTag()];
        QCOMPARE_LT(std::abs(result.loss / expected["value"].toDouble() - 1), kFloatAccuracy);
        const Weights gradient = goldenWeights(expected["gradients"]);
        for (std::size_t tensor = 0; tensor < gradient.tensors.size(); ++tensor) {
            QCOMPARE_LT(relativeError(result.gradient.tensors[tensor], gradient.tensors[tensor]), kFloatAccuracy);
        }
    }
};

COHORTEX_TEST(GoldenTest)
#include "golden_test.moc"
