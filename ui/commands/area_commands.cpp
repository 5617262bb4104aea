#include "ui/commands/area_commands.h"

#include "core/engine/base/text.h"
#include "ui/panels/area_panel.h"
#include "ui/tools/tool_box.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/text_dialog.h"

#include <QAction>
#include <QMenu>
#include <algorithm>
#include <optional>

namespace swarmseg {

AreaCommands::AreaCommands(const Document& document, Editor& editor, ViewState& view, const ToolBox& tools,
                           AreaPanel& panel, QWidget* window)
    : QObject(window),
      document_(document),
      editor_(editor),
      view_(view),
      tools_(tools),
      window_(window),
      maskFile_(makeAction(this, "mask-file", Icon::No, tr("Count Only a Mask &File…"), {},
                           [this] { askForMask(); })),
      rename_(makeAction(this, "rename-area", Icon::No, tr("&Name the Area…"), {}, [this] { askForName(); })),
      exclude_(makeAction(this, "exclude-area", Icon::No, tr("E&xclude the Area"), {},
                          [this](bool excluded) {
                              editSelected(
                                  excluded ? tr("exclude the area") : tr("count the area"),
                                  [excluded](auto& /*areas*/, auto area) { area->excluded = excluded; });
                          })),
      remove_(makeAction(this, "remove-area", Icon::No, tr("Re&move the Area"), {},
                         [this] {
                             editSelected(tr("remove the area"),
                                          [](auto& areas, auto area) { areas.erase(area); });
                         })),
      removeAll_(makeAction(this, "whole-photo", Icon::No, tr("Count the &Whole Photo"), {}, [this] {
          editor_.editAreas(tr("remove the areas"), [](std::vector<Area>& areas) { areas.clear(); });
      }))
{
    explained(rename_, tr("Name the selected area"))->setIcon(themedIcon("rename"));
    explained(exclude_, tr("Count nothing within the selected area"))->setIcon(themedIcon("hide"));
    explained(remove_, tr("Remove the selected area"))->setIcon(themedIcon("close"));
    exclude_->setCheckable(true);
    panel.addCommands({rename_, exclude_, tools.action("reshape"), remove_});
    connect(&document_, &Document::changed, this, &AreaCommands::refresh);
    connect(&document_, &Document::failed, this, &AreaCommands::refresh);
    connect(&view_, &ViewState::changed, this, &AreaCommands::refresh);
    refresh();
}

void AreaCommands::addTo(QMenu& menu)
{
    menu.addActions({tools_.action("rectangle"), tools_.action("polygon"), maskFile_});
    menu.addSeparator();
    menu.addActions({tools_.action("exclude-rectangle"), tools_.action("exclude-polygon")});
    menu.addSeparator();
    menu.addActions({tools_.action("reshape"), rename_, exclude_, remove_});
    menu.addSeparator();
    menu.addAction(removeAll_);
}

const Area* AreaCommands::selected() const
{
    const ProjectPhoto* photo = editor_.isSelecting() ? nullptr : document_.project().photo();
    const std::optional<std::size_t> index = view_->area;
    return photo != nullptr && index && *index < photo->areas.size() ? &photo->areas[*index] : nullptr;
}

void AreaCommands::editSelected(
    const QString& what, const std::function<void(std::vector<Area>&, std::vector<Area>::iterator)>& change)
{
    if (selected() != nullptr) {
        editor_.editAreas(what, [change, wanted = *selected()](std::vector<Area>& areas) {
            if (const auto area = std::ranges::find(areas, wanted); area != areas.end()) {
                change(areas, area);
            }
        });
    }
}

void AreaCommands::askForName()
{
    askForText(
        window_, tr("Name the area"), tr("Name:"), toQString(selected()->name), [this](const QString& text) {
            editSelected(tr("name the area"), [name = text.toStdString()](auto& areas, auto area) {
                if (name.empty() || (name != area->name && std::ranges::contains(areas, name, &Area::name))) {
                    throw InvalidSetting(
                        "Each area needs a name of its own, to tell its rows from the others.");
                }
                area->name = name;
            });
        });
}

void AreaCommands::askForMask()
{
    askToOpen(window_, tr("Open a mask"), {dataFilter()}, [this](const QString& file) {
        editor_.addArea({LinkedFile::to(toPath(file)), toPath(file).stem().string()});
    });
}

void AreaCommands::refresh()
{
    const ProjectPhoto* photo = editor_.isSelecting() ? nullptr : document_.project().photo();
    maskFile_->setEnabled(photo != nullptr);
    removeAll_->setEnabled(photo != nullptr && !photo->areas.empty());
    for (QAction* action : {rename_, exclude_, remove_}) {
        action->setEnabled(selected() != nullptr);
    }
    exclude_->setChecked(selected() != nullptr && selected()->excluded);
}

} // namespace swarmseg
