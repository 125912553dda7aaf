#include "modules/recall/recall/english.hpp"

#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <array>

namespace wolf::recall {
namespace {

constexpr std::string_view stop_words =
    " a about after all also am an and any are aren as at be been before being both but by can "
    "could couldn d did didn do does doesn doing don during for from had has have having he her "
    "hers him his how i if in into is isn it its just ll m me my of on or our please re s she "
    "should shouldn so some t than that the their them then there these they this those to us "
    "ve was wasn we were what when where which while who whom whose why will with would you "
    "your ";

constexpr std::string_view everyday_words =
    " actually add again ahead already always another anything app apply around ask away back bad "
    "because best better between big bit break bug build call change check class clean clear "
    "code come commit continue correct create current default delete different doc done down "
    "each easier easy edit else empty end error even ever every everything example exist "
    "explain fail feature few file find fine first fix folder follow function generate get give "
    "go good great handle happen help here implement import improve instead issue keep know "
    "last late latest least let like line list little long look lot make many maybe mean method "
    "might module more most move much must name need never new next no not nothing now off ok "
    "okay old once one only open other out over own page part pass problem project push put "
    "read really refactor remove rename replace repo return review right run same say script "
    "see seem set show simple since small somewhere something start step still stop sure take "
    "tell test thank thing think though three through time too try two type under undo until up "
    "update use user value variable version very want way weird well whole without work write "
    "wrong yes yet ";

constexpr std::string_view programming_words =
    " access account action address admin algorithm api application argument array assert async "
    "attribute auth await backend base binary block body boolean box branch browser button "
    "cache callback case catch cause changelog character checkbox child click client close "
    "color column command comment compile compiler component condition config configuration "
    "connect connection console constant content context control convert copy count coverage "
    "crash css csv data database date debug define dependency description design detail dialog "
    "diff directory disable display docker document download dropdown duplicate element email "
    "enable endpoint entry environment event exception execute export extract false fast fetch "
    "field filter flag flow font footer form format frontend full git github global handler "
    "header height helper hide hook html http icon id image include index info input insert "
    "install integration interface item java javascript js json key keyboard label language "
    "large layout length level library limit link lint linter load loading local log logic "
    "login loop main map match md memory menu merge message migration missing mock modal mode "
    "model navigation network node note npm null number object option order output package "
    "panel parameter parent parse password path performance plan point print process production "
    "program property public py python query react readme record release report request require "
    "requirement resolve response result route row rule runtime rust save schema screen scroll "
    "search section select send separate server service set setting setup share short sidebar "
    "size slow sort source speed split sql stack state status store string structure style "
    "support switch syntax system tab table task text thread timeout title toggle token tool "
    "tooltip top trace true ts txt typescript ui unit unused upload url valid validate "
    "validation view warning width window yaml ";

constexpr std::string_view small_talk =
    " able absolutely according accordingly acknowledge against agree alright applicable "
    "appropriate automatically basically certainly choose ci cli com complete completely "
    "conflict consider consideration currently decide definitely didnt discuss doesnt dont "
    "earlier ensure especially exactly excellent feel free fully generally guess hello hey hi "
    "hmm honestly https idea im important investigate ive kind lgtm likely manually mention mind "
    "necessary noted obviously onto opinion org perfect perhaps pick possible possibly "
    "potentially pr pretty previous previously probably proceed proper properly question quick "
    "quickly quite rather ready rebase recall recent recently regarding relate relevant remember "
    "remind situation slightly sorry sound specific specifically src stuff such suggest "
    "suggestion suppose talk thats theres today understand usually various via wait welcome "
    "whats whether wonder worth www yeah yep yesterday ";

constexpr std::string_view everyday_german = " aber alle als auch auf aus bei bitte das dass dem "
                                             "den der des die diese ein eine einen es für "
                                             "hat ich im ist kann mach mit nach nicht noch nur "
                                             "oder sich sie sind und von warum wenn wie wir "
                                             "wird zu zum ";

constexpr std::string_view everyday_pairs =
    " 一下 一个 不是 为什 什么 代码 使用 修复 修改 函数 功能 可以 哪些 如何 实现 帮我 怎么 我们 "
    "文件 方法 时候 没有 测试 添加 现在 这个 错误 问题 需要 项目 修正 実装 追加 関数 ";

constexpr std::string_view irregular_forms =
    " began:begin begun:begin bought:buy broke:break broken:break brought:bring built:build "
    "came:come caught:catch children:child chose:choose chosen:choose drawn:draw drew:draw "
    "driven:drive drove:drive fell:fall felt:feel forgot:forget forgotten:forget found:find "
    "froze:freeze frozen:freeze gave:give given:give goes:go gone:go got:get gotten:get "
    "grew:grow grown:grow heard:hear held:hold hid:hide hidden:hide hung:hang indices:index "
    "kept:keep knew:know known:know lost:lose made:make meant:mean met:meet overridden:override "
    "overwritten:overwrite overwrote:overwrite paid:pay ran:run rebuilt:rebuild "
    "rewritten:rewrite rewrote:rewrite said:say saw:see seen:see sent:send shown:show "
    "shrank:shrink slept:sleep sold:sell spent:spend spoke:speak spoken:speak stuck:stick "
    "taken:take taught:teach thought:think threw:throw thrown:throw told:tell took:take "
    "understood:understand went:go woke:wake won:win written:write wrote:write ";

bool is_form_listed(std::string_view list, std::string_view word) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> endings = {{{"", ""},
                                                                                     {"s", ""},
                                                                                     {"es", ""},
                                                                                     {"ies", "y"},
                                                                                     {"ed", ""},
                                                                                     {"ed", "e"},
                                                                                     {"ing", ""},
                                                                                     {"ing", "e"}}};
  word = regular_form(word);
  return std::ranges::any_of(endings, [&](auto ending) {
    return word.ends_with(ending.first) &&
           text::is_listed(
               std::string(word.substr(0, word.size() - ending.first.size())).append(ending.second),
               list);
  });
}

} // namespace

bool is_stop_word(std::string_view word) { return text::is_listed(word, stop_words); }

bool is_everyday_word(std::string_view word) {
  return is_form_listed(everyday_words, word) || text::is_listed(word, everyday_german);
}

bool is_small_talk(std::string_view word) { return is_form_listed(small_talk, word); }

bool is_everyday_pair(std::string_view pair) {
  // Hiragana spells the grammar around Japanese words.
  for (size_t at = 0; at < pair.size();) {
    if (const char32_t c = text::next_character(pair, at); c >= U'ぁ' && c <= U'ゖ') {
      return true;
    }
  }
  return text::is_listed(pair, everyday_pairs);
}

bool is_programming_word(std::string_view word) { return is_form_listed(programming_words, word); }

std::string_view regular_form(std::string_view word) {
  const size_t at = text::find(irregular_forms, " " + std::string(word) + ":");
  if (at == std::string_view::npos) {
    return word;
  }
  const std::string_view rest = irregular_forms.substr(at + word.size() + 2);
  return rest.substr(0, rest.find(' '));
}

} // namespace wolf::recall
