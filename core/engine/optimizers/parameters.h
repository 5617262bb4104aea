#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace swarmseg {

/// One setting of an algorithm. The form, `--set` and the help are all made from these.
struct Parameter {
    enum class Kind { Real, Integer, Choice };

    std::string name;  ///< As typed on the command line.
    std::string label; ///< As shown in the window.
    std::string help;
    Kind kind = Kind::Real;
    double lowest = 0;
    double highest = 1;
    double defaultValue = 0;                        ///< A choice is the index of its name.
    std::optional<double> published = std::nullopt; ///< For the paper preset, where that differs.
    std::vector<std::string> choices = {};
    std::vector<std::string> captions = {}; ///< How the window spells the choices, or the lowest number.
    std::optional<std::pair<double, double>> probes = std::nullopt; ///< See `lowProbe`.
    bool liftedByBudget = false; ///< A limit that goes to `highest` when a budget ends the search.
    std::string unit = {};       ///< Stands after the number in the window.

    static Parameter real(std::string name, std::string label, double defaultValue, double lowest,
                          double highest, std::string help);
    static Parameter integer(std::string name, std::string label, int defaultValue, int lowest, int highest,
                             std::string help);
    /// The first choice is the standard one.
    static Parameter choice(std::string name, std::string label, std::vector<std::string> choices,
                            std::string help);
    static Parameter toggle(std::string name, std::string label, bool defaultValue, std::string help);

    Parameter shownAs(std::vector<std::string> names) &&;
    Parameter measuredIn(std::string unitName) &&;
    Parameter probedAt(double low, double high) &&;
    Parameter inPaper(double value) &&;
    Parameter unlessBudgeted() &&;

    /// What a sensitivity study tries: the ends of the range, but at most ten times the default.
    double lowProbe() const { return probes ? probes->first : lowest; }
    double highProbe() const;

    bool isToggle() const { return !choices.empty() && choices.front() == "off"; }

    /// Both throw `InvalidSetting`.
    double parse(std::string_view text) const;
    void check(double value) const;

    std::string format(double value) const;
    /// "0 to 1", or "off|on".
    std::string range() const;
};

/// Values by the name of their parameter.
using ParameterValues = std::map<std::string, double, std::less<>>;

/// The value that `chosen` gives the parameter, else its default.
inline double valueAmong(const ParameterValues& chosen, const Parameter& parameter)
{
    const auto found = chosen.find(parameter.name);
    return found != chosen.end() ? found->second : parameter.defaultValue;
}

/// A value for every parameter of one algorithm.
class Arguments {
public:
    explicit Arguments(ParameterValues values) : values_(std::move(values)) {}

    double real(const Parameter& parameter) const { return values_.at(parameter.name); }
    int integer(const Parameter& parameter) const { return static_cast<int>(real(parameter)); }
    bool isOn(const Parameter& parameter) const { return real(parameter) != 0; }
    bool is(const Parameter& parameter, std::string_view choice) const
    {
        return real(parameter) == parameter.parse(choice);
    }

private:
    ParameterValues values_;
};

} // namespace swarmseg
