#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/workflows/comparison/run_json.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {
namespace {

void printText(const Algorithm& algorithm)
{
    const bool isDefault = algorithm.name == Clusters().algorithm;
    std::cout << algorithm.name << ": " << algorithm.title << (isDefault ? " (default)\n" : "\n")
              << wrapped(algorithm.description, 96, "  ") << '\n';
    for (const Parameter& parameter : algorithm.parameters) {
        std::cout << "    " << parameter.name << '=' << parameter.format(parameter.defaultValue) << "  ("
                  << parameter.range()
                  << (parameter.published ? "; paper: " + parameter.format(*parameter.published) : "")
                  << ")\n"
                  << wrapped(parameter.help, 90, "        ") << '\n';
    }
    std::cout << '\n';
}

QJsonObject describe(const Algorithm& algorithm)
{
    QJsonArray parameters;
    for (const Parameter& parameter : algorithm.parameters) {
        parameters.append(
            QJsonObject{{"name", parameter.name.c_str()},
                        {"help", parameter.help.c_str()},
                        {"range", parameter.range().c_str()},
                        {"default", toJson(parameter, parameter.defaultValue)},
                        {"paper", toJson(parameter, parameter.published.value_or(parameter.defaultValue))}});
    }
    return {{"name", algorithm.name.c_str()},
            {"title", algorithm.title.c_str()},
            {"description", algorithm.description.c_str()},
            {"parameters", parameters},
            {"references", listJson(algorithm.source.references, textJson)},
            {"departures", listJson(algorithm.source.departures, textJson)}};
}

} // namespace

void addAlgorithms(CLI::App& app)
{
    CLI::App* command = app.add_subcommand("algorithms", "List the algorithms and their parameters.");
    const CLI::Option* json = command->add_flag("--json")->description("Print the list as one JSON object.");
    command->callback([json] {
        if (json->count() == 0) {
            std::ranges::for_each(algorithms(), printText);
            return;
        }
        QJsonArray list;
        std::ranges::transform(algorithms(), std::back_inserter(list), describe);
        std::cout << toText({{"algorithms", list}});
    });
}

} // namespace swarmseg::cli
