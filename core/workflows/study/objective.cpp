#include "core/workflows/study/objective.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/files/json.h"

#include <QJsonDocument>
#include <format>

namespace swarmseg {
namespace {

QJsonObject requestIn(const QByteArray& line)
{
    if (std::cmp_greater(line.size(), Objective::maxLineLength)) {
        throw Refusal(std::format("A line has at most {} MB. Send the population in parts.",
                                  Objective::maxLineLength >> 20));
    }
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(line, &error);
    if (document.isNull()) {
        throw Refusal(std::format(
            "The line is not JSON: {} at byte {}.{}", error.errorString().toStdString(), error.offset,
            line.contains("NaN") || line.contains("Infinity") ? " JSON has no NaN or Infinity." : ""));
    }
    return document.object();
}

} // namespace

Objective::Objective(Search& search, std::int64_t budget)
    : search_(search), budget_(budget), lowest_(asCentre(search.points().lowest()).replicate(search.k(), 1))
{
    for (Eigen::Index axis = 0; axis < lowest_.cols(); ++axis) {
        if (search.range()(0, axis) > 0) {
            freeAxes_.push_back(axis);
        }
    }
}

QJsonObject Objective::task() const
{
    return {{"k", search_.k()},
            {"dimensions", static_cast<int>(freeAxes_.size())},
            {"lower", solutionOf(lowest_)},
            {"upper", solutionOf(asCentre(search_.points().highest()).replicate(search_.k(), 1))},
            {"budget", qint64{budget_}}};
}

std::optional<QJsonObject> Objective::answer(const QByteArray& line)
{
    try {
        return answer(requestIn(line));
    } catch (const Refusal& refusal) {
        return QJsonObject{{"error", textJson(refusal.what())}};
    }
}

std::optional<QJsonObject> Objective::answer(const QJsonObject& request)
{
    if (request == QJsonObject{{"done", true}}) {
        if (search_.evaluations() == 0) {
            throw Refusal("A run needs at least one evaluation.");
        }
        return std::nullopt;
    }
    for (const QString& key : request.keys()) {
        if (key != "population" && key != "step" && key != "done") {
            throw Refusal("There is no key " + inQuotes(key.left(40).toStdString()) +
                          ". The keys are population, step and done.");
        }
    }
    if (request.contains("step") && !request["step"].isBool()) {
        throw Refusal(R"("step" is true or false.)");
    }
    const QJsonArray population = request["population"].toArray();
    const bool steps = request["step"].toBool();
    if (population.isEmpty() || request.contains("done")) {
        throw Refusal(
            R"(Send {"population": [[...], ...]} with at least one solution, or else {"done": true}.)");
    }
    if (!search_.running()) {
        throw Refusal(R"(No evaluations are left. Send {"done": true}.)");
    }
    std::vector<Agent> agents;
    agents.reserve(population.size());
    for (const QJsonValue solution : population) {
        agents.push_back(agentFrom(solution, std::ssize(agents) + 1));
    }
    steps ? search_.evaluate(agents) : search_.evaluateInPlace(agents);

    const auto costJson = [](const Agent& agent) {
        return std::isfinite(agent.cost) ? QJsonValue(agent.cost) : QJsonValue();
    };
    QJsonObject reply{{"costs", listJson(agents, costJson)},
                      {"left", qint64{search_.running() ? budget_ - search_.evaluations() : 0}}};
    if (steps) {
        reply["population"] = listJson(agents, [&](const Agent& agent) { return solutionOf(agent.centres); });
    }
    return reply;
}

Agent Objective::agentFrom(const QJsonValue& solution, qsizetype number) const
{
    const QJsonArray values = solution.toArray();
    const qsizetype needed = search_.k() * std::ssize(freeAxes_);
    if (!solution.isArray() || values.size() != needed) {
        throw Refusal(std::format("Solution {} must be a flat list of {} numbers, one for each bound.",
                                  number, needed));
    }
    Agent agent{lowest_};
    auto next = values.begin();
    for (auto centre : agent.centres.rowwise()) {
        for (const Eigen::Index axis : freeAxes_) {
            const QJsonValue value = *next++;
            if (!value.isDouble()) {
                throw Refusal(std::format("Solution {} holds something that is not a number.", number));
            }
            centre[axis] = static_cast<float>(std::clamp<double>(
                value.toDouble(), search_.points().lowest()[axis], search_.points().highest()[axis]));
        }
    }
    return agent;
}

QJsonArray Objective::solutionOf(const Centres& centres) const
{
    const Centres free = centres(allIndices, freeAxes_);
    return listJson(flat(free));
}

} // namespace swarmseg
