// The hidden layer is linear, so the context's part in it is worked out once for each cell. The pixels
// between the centres of four cells form a block. Their hidden layer is then one small product of matrices:
// the details and each pixel's share of the four cells, by the weights and those cells' parts.
#include "core/engine/teaching/taught_labels.h"

#include "core/engine/base/errors.h"
#include "core/engine/kernels/network_kernels.h"
#include "core/engine/teaching/model_scores.h"

#include <cstring>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Those after them have no say.
int unitsInUse(const TaughtModel& model)
{
    const auto output =
        RowMatrix::Map(model.outputWeights.data(), std::ssize(model.classes), TaughtModel::hiddenUnits);
    int count = TaughtModel::hiddenUnits;
    while (count > 0 && output.col(count - 1).isZero(0)) {
        --count;
    }
    return count;
}

class BlockLabeller {
public:
    static constexpr int side = PhotoDescription::cellSide;
    static constexpr int tileColumns = 32;
    static constexpr int tileRows = 8;

    BlockLabeller(const PhotoDescription& description, const TaughtModel& model, TaughtLabels& result)
        : description_(description),
          model_(model),
          result_(result),
          detailSize_(model.layout().detailSize()),
          usedUnits_(unitsInUse(model)),
          weights_(detailSize_ + corners, units),
          inputs_(detailSize_ + corners, pixels),
          contexts_(RowMatrix::Ones(tileCells, model.layout().contextSize() + 1)),
          cellParts_(tileCells, units),
          hidden_(units, pixels),
          scores_(model.classes.size(), pixels)
    {
        weights_.topRows(detailSize_) = hiddenLayerOf(model).topRows(detailSize_);
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const float right = PhotoDescription::shareOfNextCell(pixel % side);
            const float below = PhotoDescription::shareOfNextCell(pixel / side);
            inputs_.col(pixel).tail<corners>() << (1 - right) * (1 - below), right * (1 - below),
                (1 - right) * below, right * below;
        }
    }

    /// Block n begins half a cell before cell n.
    void label(const cv::Rect& blocks)
    {
        const cv::Point origin = blocks.tl() * side - cv::Point(side / 2, side / 2);
        details_.read(description_.reader(), {origin.x, origin.y, blocks.width * side, blocks.height * side});
        weighCells(blocks);
        for (int row = 0; row < blocks.height; ++row) {
            for (int column = 0; column < blocks.width; ++column) {
                gather(column, row, blocks.width + 1);
                score();
                store(origin + cv::Point(column, row) * side);
            }
        }
    }

private:
    static constexpr int pixels = side * side;
    static constexpr int corners = 4;
    static constexpr int units = TaughtModel::hiddenUnits;
    static constexpr int tileCells = (tileColumns + 1) * (tileRows + 1);

    void weighCells(const cv::Rect& blocks)
    {
        const auto width = static_cast<int>(contexts_.cols());
        int count = 0;
        for (int row = blocks.y - 1; row < blocks.br().y; ++row) {
            for (int column = blocks.x - 1; column < blocks.br().x; ++column) {
                description_.readContext(column, row, std::span(&contexts_(count++, 0), width - 1));
            }
        }
        multiply({contexts_.data(), count, width, width},
                 std::span(model_.hiddenWeights).subspan(std::size_t{units} * detailSize_), units,
                 Activation::None, entriesOf(cellParts_));
    }

    void gather(int column, int row, int cellsAcross)
    {
        for (int detail = 0; detail < detailSize_; ++detail) {
            using Block = Eigen::Matrix<float, side, side, Eigen::RowMajor>;
            const cv::Mat& plane = details_.plane(detail);
            Block::Map(&inputs_(detail, 0)) =
                Block::Map(plane.ptr<float>(row * side, column * side),
                           Eigen::OuterStride<>(static_cast<int>(plane.step[0] / sizeof(float))));
        }
        for (int below = 0; below < 2; ++below) {
            std::memcpy(&weights_(detailSize_ + 2 * below, 0),
                        &cellParts_((row + below) * cellsAcross + column, 0), 2 * sizeof(float) * units);
        }
    }

    void score()
    {
        multiply(StridedMatrix{weights_.data(), detailSize_ + corners, usedUnits_, units}.transposed(),
                 entriesOf(inputs_), pixels, Activation::Relu, entriesOf(hidden_));
        multiply({model_.outputWeights.data(), static_cast<int>(scores_.rows()), usedUnits_, units},
                 entriesOf(hidden_), pixels, Activation::None, entriesOf(scores_));
        rankScores(entriesOf(scores_), model_.outputBiases, Confidence::stepsPerLead, winners_, leads_);
    }

    void store(cv::Point corner)
    {
        const cv::Rect within = cv::Rect(corner, cv::Size(side, side)) &
                                cv::Rect(0, 0, result_.labels.width(), result_.labels.height());
        const auto copyRows = [&](auto width) {
            for (int y = within.y; y < within.br().y; ++y) {
                const int first = (y - corner.y) * side + within.x - corner.x;
                std::memcpy(result_.labels.row(y) + within.x, &winners_[first], width);
                std::memcpy(result_.confidence.leads.row(y) + within.x, &leads_[first], width);
            }
        };
        // A constant width makes each copy one instruction.
        within.width == side ? copyRows(std::integral_constant<int, side>()) : copyRows(within.width);
    }

    const PhotoDescription& description_;
    const TaughtModel& model_;
    TaughtLabels& result_;
    int detailSize_;
    int usedUnits_;
    PhotoDescription::Details details_;
    RowMatrix weights_;
    RowMatrix inputs_;
    RowMatrix contexts_; ///< Each ends in 1, for the bias.
    RowMatrix cellParts_;
    RowMatrix hidden_;
    RowMatrix scores_;
    std::array<std::uint8_t, pixels> winners_{};
    std::array<std::uint8_t, pixels> leads_{};
};

} // namespace

TaughtLabels labelByModel(const Photo& photo, const PhotoDescription& description, const TaughtModel& model,
                          const std::stop_token& cancel)
{
    constexpr int side = BlockLabeller::side;
    TaughtLabels result{{photo.width(), photo.height()}, {{photo.width(), photo.height()}}};
    const auto blocksAlong = [](int length) { return (length - 1 + side / 2) / side + 1; };
    const cv::Rect all(0, 0, blocksAlong(photo.width()), blocksAlong(photo.height()));
    tbb::parallel_for(0, all.height, BlockLabeller::tileRows, [&](int top) {
        BlockLabeller labeller(description, model, result);
        for (int left = 0; left < all.width; left += BlockLabeller::tileColumns) {
            throwIfCancelled(cancel);
            labeller.label(cv::Rect(left, top, BlockLabeller::tileColumns, BlockLabeller::tileRows) & all);
        }
    });
    if (!photo.coverage().empty()) {
        tbb::parallel_for(0, photo.height(), [&](int y) {
            const std::span row(result.labels.row(y), photo.width());
            std::ranges::transform(row, std::span(photo.coverage().row(y), row.size()), row.begin(),
                                   [](std::uint8_t label, std::uint8_t coverage) {
                                       return coverage >= Photo::minimumCountedAlpha ? label : 0;
                                   });
        });
    }
    return result;
}

} // namespace swarmseg
