#include "app/cli/mark_options.h"

#include "app/cli/terminal.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/formats/images/strokes_file.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {
namespace {

/// `form` shows what is wanted. Throws `InvalidSetting`.
std::vector<int> pixelNumbers(const std::string& option, const std::string& text, const std::string& form,
                              const std::function<bool(std::size_t)>& countFits)
{
    std::vector<int> numbers;
    const std::vector<std::string> words = splitList(text);
    for (const std::string& word : words) {
        if (const auto number = toNumber(word);
            number && *number >= -Corner::maxOutside && *number <= Photo::maxPixels / 2.0) {
            numbers.push_back(static_cast<int>(std::floor(*number)));
        }
    }
    if (numbers.size() != words.size() || !countFits(numbers.size())) {
        throw InvalidSetting(option + " takes " + form + " in pixels, not " + inQuotes(text) + ".");
    }
    return numbers;
}

Mark::Shape clickFrom(const std::string& option, const std::string& text)
{
    const auto numbers = pixelNumbers(option, text, "X,Y", [](std::size_t count) { return count == 2; });
    return Click{{numbers[0], numbers[1]}};
}

Mark::Shape boxFrom(const std::string& option, const std::string& text)
{
    const auto numbers =
        pixelNumbers(option, text, "LEFT,TOP,WIDTH,HEIGHT", [](std::size_t count) { return count == 4; });
    if (numbers[2] <= 0 || numbers[3] <= 0) {
        throw InvalidSetting(option + " " + text +
                             " has nothing in it: its width and height must be 1 or more.");
    }
    return Loop{rectangleOf({numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]})};
}

Mark::Shape lassoFrom(const std::string& option, const std::string& text)
{
    const auto numbers = pixelNumbers(option, text, "X,Y for each of three or more corners",
                                      [](std::size_t count) { return count >= 6 && count % 2 == 0; });
    Loop loop;
    for (std::size_t index = 0; index < numbers.size(); index += 2) {
        loop.corners.push_back({numbers[index], numbers[index + 1]});
    }
    return loop;
}

bool missesPhoto(const Mark::Shape& shape, const Photo& photo)
{
    if (const auto* click = std::get_if<Click>(&shape)) {
        return !Mask(photo.frame()).contains(click->pixel.x, click->pixel.y);
    }
    return maskOf(std::get<Loop>(shape).corners, photo).inside.empty();
}

} // namespace

void MarkOptions::addTo(CLI::App& command)
{
    const auto add = [&](const std::string& option, const char* type, const std::string& help,
                         const std::function<std::variant<Mark, Path>(const std::string&)>& parse) {
        command
            .add_option_function<std::string>(
                option,
                [=, this](const std::string& text) { typed_.push_back({option + " " + text, parse(text)}); },
                wrapped(help))
            ->type_name(type)
            ->trigger_on_parse();
    };
    const auto addShape = [&](const std::string& option, const char* type, const std::string& help,
                              auto shapeFrom, bool keeps) {
        add(option, type, help,
            [=](const std::string& text) { return Mark{shapeFrom(option, text), keeps}; });
    };
    addShape("--on", "X,Y", "A click on the object, in pixels from the top left.", clickFrom, true);
    addShape("--off", "X,Y", "A click on what was taken wrongly.", clickFrom, false);
    addShape("--box", "LEFT,TOP,WIDTH,HEIGHT", "A box around the object.", boxFrom, true);
    addShape("--lasso", "X,Y,X,Y,...", "The corners of a loose outline around the object.", lassoFrom, true);
    addShape("--remove-box", "LEFT,TOP,WIDTH,HEIGHT", "Removes all within a box.", boxFrom, false);
    addShape("--remove-lasso", "X,Y,X,Y,...", "Removes all within an outline.", lassoFrom, false);
    add("--strokes", "PNG",
        "A picture of the photo's size whose index or grey value is 1 on the object, 2 on the rest and 0 "
        "elsewhere.",
        [](const std::string& file) { return Path(file); });
}

std::vector<Path> MarkOptions::files() const
{
    std::vector<Path> paths;
    for (const Typed& each : typed_) {
        if (const auto* file = std::get_if<Path>(&each.mark)) {
            paths.push_back(*file);
        }
    }
    return paths;
}

void MarkOptions::applyTo(Project& project, const Photo& photo) const
{
    for (const Typed& each : typed_) {
        if (const auto* mark = std::get_if<Mark>(&each.mark)) {
            if (missesPhoto(mark->shape, photo)) {
                throw InvalidSetting(each.option + " has no pixel of the photo, which is " +
                                     std::to_string(photo.width()) + " x " + std::to_string(photo.height()) +
                                     ".");
            }
            project.addMark(mark->shape, mark->keeps);
            continue;
        }
        const std::vector<Mask> strokes =
            readStrokes(std::get<Path>(each.mark), photo, 2, "1 for the object, 2 for the rest");
        // The rest comes first, so that the object is found knowing of it.
        for (const bool keeps : {false, true}) {
            if (const Mask& pixels = strokes[keeps ? 0 : 1]; !pixels.empty()) {
                project.addMark(Scribble{pixels}, keeps);
            }
        }
    }
}

} // namespace swarmseg::cli
