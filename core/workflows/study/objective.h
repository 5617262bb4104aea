#pragma once

#include "core/engine/optimizers/search.h"

#include <QByteArray>
#include <QJsonObject>

namespace swarmseg {

/// Lets another program drive one search, a line of JSON at a time. docs/own-optimizer.md describes the
/// lines. A solution has only the coordinates that can vary, so grey levels without position have k of them.
class Objective {
public:
    static constexpr std::size_t maxLineLength = std::size_t{32} << 20;

    Objective(Search& search, std::int64_t budget);

    /// The bounds and the budget.
    QJsonObject task() const;
    /// The costs, or an error that has cost nothing. None if the line ends the run.
    std::optional<QJsonObject> answer(const QByteArray& line);

private:
    // These throw `Refusal`.
    std::optional<QJsonObject> answer(const QJsonObject& request);
    Agent agentFrom(const QJsonValue& solution, qsizetype number) const;

    QJsonArray solutionOf(const Centres& centres) const;

    Search& search_;
    std::int64_t budget_;
    Centres lowest_;
    std::vector<Eigen::Index> freeAxes_;
};

} // namespace swarmseg
