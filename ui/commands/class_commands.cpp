#include "ui/commands/class_commands.h"

#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "ui/plots/chart_plotter.h"
#include "ui/tools/tool_box.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"
#include "ui/widgets/text_dialog.h"

#include <QAction>
#include <QClipboard>
#include <QColor>
#include <QColorDialog>
#include <QGuiApplication>
#include <QMenu>

#include <optional>
#include <variant>

namespace swarmseg {

ClassCommands::ClassCommands(Document& document, Editor& editor, const ToolBox& tools, QWidget* window)
    : QObject(window),
      document_(document),
      editor_(editor),
      window_(window),
      rename_(makeAction(this, "rename", Icon::Yes, tr("&Name…"), tr("F2"), [this] { askForName(); })),
      recolor_(makeAction(this, "recolor", Icon::Yes, tr("Re&colour…"), {}, [this] { askForColor(); })),
      merge_(makeAction(this, "merge", Icon::Yes, tr("&Merge"), tr("Ctrl+M"), [this] { editor_.merge(); })),
      leaveOut_(makeAction(this, "hide", Icon::Yes, tr("&Leave Out"), tr("Del"),
                           [this](bool out) {
                               editor_.restyle(out ? tr("leave the class out") : tr("count the class"),
                                               [&](ClassStyle& style) { style.leftOut = out; });
                           })),
      split_(makeAction(this, "reset-class", Icon::No, tr("&Split and Reset"), {},
                        [this] { editor_.editClasses(tr("reset the class"), &ClassEditor::split); })),
      copyHex_(makeAction(
          this, "copy-hex", Icon::No, tr("Copy &Hex Value"), tr("Ctrl+H"),
          [this] { QGuiApplication::clipboard()->setText(toQString(toHex(firstSelected().color))); })),
      add_(makeAction(this, "add-class", Icon::Yes, tr("N&ew Class to Paint…"), tr("Ctrl+Shift+N"),
                      [this, brush = tools.action("brush")] {
                          askForText(window_, tr("New class"), tr("Name:"), {},
                                     [this, brush](const QString& name) {
                                         editor_.addClass(name.toStdString());
                                         brush->trigger();
                                     });
                      })),
      pin_(tools.action("eyedropper")),
      unpin_(makeAction(this, "unpin", Icon::No, tr("&Unpin All Colours"), {},
                        [this] {
                            document_.change(tr("unpin the colours"),
                                             [](Project& project) { project.settings.unpinAll(); });
                        })),
      scale_(makeAction(this, "scale", Icon::No, tr("Sc&ale…"), {}, [this] { askForScale(); })),
      ruler_(tools.action("ruler")),
      byDpi_(makeAction(this, "scale-by-dpi", Icon::No, {}, {},
                        [this](bool on) { editor_.setScale([on] { return on ? ByDpi() : ScaleChoice(); }); }))
{
    explained(rename_, tr("Name the selected class"));
    explained(recolor_, tr("Recolour the selected classes"));
    explained(
        merge_,
        tr("Merge the selected classes. Shift-click the picture or Ctrl-click the list to select several"));
    explained(leaveOut_, tr("Leave the selected classes out of the picture and the shares, as a backdrop"))
        ->setCheckable(true);
    byDpi_->setCheckable(true);
    explained(add_, tr("Add a class of your own, and paint it with the brush"));

    connect(&document_.runs(), &RunList::changed, this, &ClassCommands::refresh);
    connect(&document_, &Document::changed, this, &ClassCommands::refresh);
    refresh();
}

void ClassCommands::addTo(QMenu& menu)
{
    menu.addActions(onSelected());
    menu.addSeparator();
    menu.addActions({add_, pin_, unpin_});
    menu.addSeparator();
    menu.addActions({scale_, ruler_, byDpi_});
}

const ShownClass& ClassCommands::firstSelected() const
{
    return *document_.runs().selected()->legend.find(editor_.selected().front());
}

void ClassCommands::askForName()
{
    askForText(window_, tr("Name the class"), tr("Name:"), toQString(firstSelected().style.name),
               [this](const QString& name) {
                   editor_.restyle(tr("name the class"),
                                   [&](ClassStyle& style) { style.name = name.toStdString(); });
               });
}

void ClassCommands::askForColor()
{
    auto* dialog = new QColorDialog(toQColor(firstSelected().color), window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& color) {
        editor_.restyle(tr("recolour the class"),
                        [&](ClassStyle& style) { style.color = fromHex(color.name().toStdString()); });
    });
    dialog->open();
}

void ClassCommands::askForScale()
{
    askForText(window_, tr("Scale"),
               tr("Pixels for each unit, such as 12.5/mm; empty for the file's own, if it has one:"),
               toQString(scaleText(document_.project().scale)), [this](const QString& text) {
                   editor_.setScale([&] { return parseScale(text.toStdString()); });
               });
}

void ClassCommands::refresh()
{
    const std::size_t count = editor_.selected().size();
    for (QAction* action : {rename_, recolor_, leaveOut_, split_, copyHex_}) {
        action->setEnabled(count > 0);
    }
    for (QAction* action : {leaveOut_, split_, add_, unpin_}) {
        action->setVisible(!editor_.isSelecting());
    }
    split_->setText(document_.project().settings.find<Teaching>() != nullptr ? tr("Remove with Its &Strokes")
                                                                             : tr("&Split and Reset"));
    merge_->setEnabled(count > 1);
    add_->setEnabled(editor_.hasResult());
    leaveOut_->setChecked(count > 0 && firstSelected().style.leftOut);
    const Project& project = document_.project();
    scale_->setEnabled(project.photo() != nullptr);
    const PhotoInput* photo = document_.input() != nullptr ? document_.input()->asPhoto() : nullptr;
    const std::optional<PixelDensity> dpi = photo != nullptr ? photo->photo().facts().dpi : std::nullopt;
    byDpi_->setChecked(std::holds_alternative<ByDpi>(project.scale));
    byDpi_->setEnabled(dpi || byDpi_->isChecked());
    byDpi_->setText(dpi ? tr("Scale from the Scan's %L1 &DPI").arg(dpi->mean(), 0, 'g', 5)
                        : tr("Scale from the Scan's &DPI"));
    unpin_->setEnabled(!project.settings.searchOrOrigin().pins.empty());
}

} // namespace swarmseg
