// A few strokes can be told apart by nearly anything around them, which says little about other places. So
// half of the hidden units learn from colour alone. The other half also see the context, and learn only what
// the first left wrong, as in boosting. Each half minimises the cross-entropy with weight decay, by Adam
// (Kingma and Ba 2015) at a rate that falls to 0.
#include "core/engine/teaching/network_training.h"

#include "core/engine/base/errors.h"
#include "core/engine/kernels/network_kernels.h"
#include "core/engine/teaching/training_set.h"

namespace swarmseg {
namespace {

constexpr int stageUnits = TaughtModel::hiddenUnits / 2;

/// A matrix that Adam moves.
struct AdamWeights {
    RowMatrix values;
    RowMatrix gradient = RowMatrix::Zero(values.rows(), values.cols());
    RowMatrix momentum = gradient;
    RowMatrix meanSquare = gradient;

    static AdamWeights drawn(int rows, int fanIn, Random& random)
    {
        AdamWeights weights{RowMatrix(rows, stageUnits)};
        std::ranges::generate(entriesOf(weights.values), [&] { return random.normal() / std::sqrt(fanIn); });
        return weights;
    }

    /// `step` counts from 1.
    void descend(int step, float rate)
    {
        constexpr float momentumKept = 0.9F;
        constexpr float squareKept = 0.99F;
        constexpr float tiny = 1e-8F;
        const auto filled = [&](float kept) { return 1 - std::pow(kept, static_cast<float>(step)); };

        // Or an idle weight and its moments would sink to denormal numbers, which are slow.
        gradient.array() += tiny * tiny;
        momentum += (1 - momentumKept) * (gradient - momentum);
        meanSquare += (1 - squareKept) * (gradient.cwiseAbs2() - meanSquare);
        values.array() -= rate / filled(momentumKept) * momentum.array() /
                          ((meanSquare.array() / filled(squareKept)).sqrt() + tiny);
    }
};

/// One half of the network. Its scores are added to those that are there already.
class TrainingStage {
public:
    /// It sees the bias and that many numbers of a description.
    TrainingStage(const TrainingSet& set, int inputCount, Random& random)
        : set_(set),
          hidden_(AdamWeights::drawn(inputCount + 1, inputCount, random)),
          output_(AdamWeights::drawn(set.classCount(), stageUnits, random)),
          biases_{RowMatrix::Zero(set.classCount(), 1)}
    {
    }

    /// `scores` has a column for each example.
    void train(const RowMatrix& scores, float decay, const std::stop_token& cancel)
    {
        constexpr int steps = 600;
        constexpr float firstRate = 0.05F;

        for (int step = 0; step < steps; ++step) {
            throwIfCancelled(cancel);
            const int first = step * batchSize % TrainingSet::size;
            backward(first, lossGradient(first, forward(first) + scores.middleCols<batchSize>(first)));
            const Eigen::Index inputCount = hidden_.values.rows() - 1;
            hidden_.gradient.bottomRows(inputCount) += decay * hidden_.values.bottomRows(inputCount);
            output_.gradient += decay * output_.values;
            for (AdamWeights* weights : {&hidden_, &output_, &biases_}) {
                weights->descend(step + 1,
                                 firstRate * static_cast<float>(steps - step) / static_cast<float>(steps));
            }
        }
    }

    void addScoresTo(RowMatrix& scores)
    {
        for (int first = 0; first < TrainingSet::size; first += batchSize) {
            scores.middleCols<batchSize>(first) += forward(first);
        }
    }

    const RowMatrix& hidden() const { return hidden_.values; }
    const RowMatrix& output() const { return output_.values; }
    const RowMatrix& biases() const { return biases_.values; }

private:
    static constexpr int batchSize = 128;

    using BatchScores = Eigen::Matrix<float, Eigen::Dynamic, batchSize, Eigen::RowMajor>;

    StridedMatrix batchAt(int first) const
    {
        return {set_.inputs().col(first).data(), batchSize, static_cast<int>(hidden_.values.rows()),
                static_cast<int>(set_.inputs().rows())};
    }

    BatchScores forward(int first)
    {
        using UnitRows = Eigen::Map<const Eigen::Matrix<float, Eigen::Dynamic, stageUnits, Eigen::RowMajor>>;
        multiply(batchAt(first), entriesOf(hidden_.values), stageUnits, Activation::Relu, entriesOf(units_));
        return UnitRows(output_.values.data(), set_.classCount(), stageUnits)
                   .lazyProduct(UnitRows(units_.data(), batchSize, stageUnits).transpose())
                   .colwise() +
               biases_.values.col(0);
    }

    /// By the scores: the softmax, less 1 for the right class.
    BatchScores lossGradient(int first, BatchScores scores) const
    {
        constexpr float lowest = -30; // Its exponential is far from denormal.
        scores.rowwise() -= scores.colwise().maxCoeff().eval();
        scores = scores.cwiseMax(lowest).array().exp();
        scores.array().rowwise() /= scores.colwise().sum().eval().array();
        for (int example = 0; example < batchSize; ++example) {
            scores(set_.classOf(first + example), example) -= 1;
        }
        return scores / batchSize;
    }

    void backward(int first, const BatchScores& gradient)
    {
        const StridedMatrix errors{gradient.data(), set_.classCount(), batchSize, batchSize};
        biases_.gradient = gradient.rowwise().sum();
        multiply(errors, entriesOf(units_), stageUnits, Activation::None, entriesOf(output_.gradient));
        multiply(errors.transposed(), entriesOf(output_.values), stageUnits, Activation::None,
                 entriesOf(unitErrors_));
        std::ranges::transform(entriesOf(units_), entriesOf(unitErrors_), unitErrors_.data(),
                               [](float unit, float error) { return unit > 0 ? error : 0; });
        multiply(batchAt(first).transposed(), entriesOf(unitErrors_), stageUnits, Activation::None,
                 entriesOf(hidden_.gradient));
    }

    const TrainingSet& set_;
    AdamWeights hidden_;
    AdamWeights output_;
    AdamWeights biases_;
    RowMatrix units_{batchSize, stageUnits};
    RowMatrix unitErrors_{batchSize, stageUnits};
};

/// Weight decay leaves a quarter of the units or more idle. They are set to 0 and put last, where labelling
/// passes over them.
void setIdleUnitsAside(RowMatrix& hidden, RowMatrix& output)
{
    constexpr float idleWeight = 0.02F;
    Eigen::Index kept = 0;
    for (Eigen::Index unit = 0; unit < output.cols(); ++unit) {
        if (output.col(unit).cwiseAbs().maxCoeff() > idleWeight) {
            hidden.col(kept) = hidden.col(unit);
            output.col(kept++) = output.col(unit);
        }
    }
    hidden.rightCols(hidden.cols() - kept).setZero();
    output.rightCols(output.cols() - kept).setZero();
}

} // namespace

TaughtModel trainNetwork(const ExamplePool& pool, bool allowsForLight, const std::stop_token& cancel)
{
    constexpr float colorDecay = 0.0016F;
    constexpr float contextDecay = 0.0027F;

    const TrainingSet set(pool, allowsForLight);
    const DescriptionLayout layout = set.layout();
    Random random(1);
    RowMatrix scores = RowMatrix::Zero(set.classCount(), TrainingSet::size);
    TrainingStage byColor(set, layout.start(Cue::Near), random);
    byColor.train(scores, colorDecay, cancel);
    byColor.addScoresTo(scores);
    TrainingStage byContext(set, layout.size(), random);
    byContext.train(scores, contextDecay, cancel);

    RowMatrix hidden = RowMatrix::Zero(layout.size() + 1, TaughtModel::hiddenUnits);
    hidden.topLeftCorner(byColor.hidden().rows(), stageUnits) = byColor.hidden();
    hidden.rightCols(stageUnits) = byContext.hidden();
    RowMatrix output(set.classCount(), TaughtModel::hiddenUnits);
    output << byColor.output(), byContext.output();
    setIdleUnitsAside(hidden, output);
    const auto listOf = [](const RowMatrix& matrix) {
        return std::vector(matrix.data(), matrix.data() + matrix.size());
    };
    return {layout.channels,
            pool.classes(),
            listOf(set.weightsForDescriptions(hidden)),
            listOf(output),
            listOf(byColor.biases() + byContext.biases()),
            allowsForLight};
}

} // namespace swarmseg
