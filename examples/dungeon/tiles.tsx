<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Dungeon" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="tiles.png" width="256" height="128"/>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="240"/>
   <frame tileid="15" duration="240"/>
   <frame tileid="16" duration="240"/>
   <frame tileid="17" duration="240"/>
  </animation>
 </tile>
 <tile id="18">
  <animation>
   <frame tileid="18" duration="240"/>
   <frame tileid="19" duration="240"/>
   <frame tileid="20" duration="240"/>
   <frame tileid="21" duration="240"/>
  </animation>
 </tile>
 <tile id="22">
  <animation>
   <frame tileid="22" duration="240"/>
   <frame tileid="23" duration="240"/>
   <frame tileid="24" duration="240"/>
   <frame tileid="25" duration="240"/>
  </animation>
 </tile>
 <tile id="26">
  <animation>
   <frame tileid="26" duration="240"/>
   <frame tileid="27" duration="240"/>
   <frame tileid="28" duration="240"/>
   <frame tileid="29" duration="240"/>
  </animation>
 </tile>
 <tile id="30">
  <animation>
   <frame tileid="30" duration="240"/>
   <frame tileid="31" duration="240"/>
   <frame tileid="32" duration="240"/>
   <frame tileid="33" duration="240"/>
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="240"/>
   <frame tileid="35" duration="240"/>
   <frame tileid="36" duration="240"/>
   <frame tileid="37" duration="240"/>
  </animation>
 </tile>
 <tile id="38">
  <animation>
   <frame tileid="38" duration="240"/>
   <frame tileid="39" duration="240"/>
   <frame tileid="40" duration="240"/>
   <frame tileid="41" duration="240"/>
  </animation>
 </tile>
 <tile id="42">
  <animation>
   <frame tileid="42" duration="240"/>
   <frame tileid="43" duration="240"/>
   <frame tileid="44" duration="240"/>
   <frame tileid="45" duration="240"/>
  </animation>
 </tile>
 <tile id="46">
  <animation>
   <frame tileid="46" duration="240"/>
   <frame tileid="47" duration="240"/>
   <frame tileid="48" duration="240"/>
   <frame tileid="49" duration="240"/>
  </animation>
 </tile>
 <tile id="50">
  <animation>
   <frame tileid="50" duration="240"/>
   <frame tileid="51" duration="240"/>
   <frame tileid="52" duration="240"/>
   <frame tileid="53" duration="240"/>
  </animation>
 </tile>
 <tile id="54">
  <animation>
   <frame tileid="54" duration="240"/>
   <frame tileid="55" duration="240"/>
   <frame tileid="56" duration="240"/>
   <frame tileid="57" duration="240"/>
  </animation>
 </tile>
 <tile id="101">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="1,4 15,4 15,15 1,15"/>
  </object></objectgroup>
 </tile>
 <tile id="102">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="5,1 11,1 14,4 14,12 11,15 5,15 2,12 2,4"/>
  </object></objectgroup>
 </tile>
 <tile id="103">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="1,1 15,1 15,15 1,15"/>
  </object></objectgroup>
 </tile>
 <tile id="104">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="4,0 12,0 15,3 15,13 12,16 4,16 1,13 1,3"/>
  </object></objectgroup>
 </tile>
 <tile id="105">
  <objectgroup><object id="1" x="0" y="0">
   <polygon points="6,5 10,5 14,11 12,15 4,15 2,12"/>
  </object></objectgroup>
 </tile>
 <tile id="106">
  <objectgroup><object id="1" type="light" x="8" y="9">
   <properties>
    <property name="color" type="color" value="#ffffae5c"/>
    <property name="intensity" type="string" value="{ base = 2.4, flicker = 0.48, rate = 7 }"/>
    <property name="radius" type="float" value="3"/>
    <property name="reach" type="float" value="56"/>
   </properties>
   <point/>
  </object></objectgroup>
  <animation>
   <frame tileid="106" duration="120"/>
   <frame tileid="107" duration="120"/>
   <frame tileid="108" duration="120"/>
   <frame tileid="109" duration="120"/>
  </animation>
 </tile>
 <tile id="110">
  <objectgroup><object id="1" type="light" x="8" y="10">
   <properties>
    <property name="color" type="color" value="#ffffc878"/>
    <property name="intensity" type="float" value="0.5"/>
    <property name="radius" type="float" value="2"/>
    <property name="reach" type="float" value="30"/>
   </properties>
   <point/>
  </object></objectgroup>
 </tile>
 <tile id="111">
  <objectgroup><object id="1" type="light" x="8" y="10">
   <properties>
    <property name="color" type="color" value="#ff58d8f0"/>
    <property name="intensity" type="float" value="1.5"/>
    <property name="radius" type="float" value="4"/>
    <property name="reach" type="float" value="92"/>
   </properties>
   <point/>
  </object></objectgroup>
 </tile>
 <tile id="112">
  <objectgroup><object id="1" type="light" x="8" y="10">
   <properties>
    <property name="color" type="color" value="#ffd868ff"/>
    <property name="intensity" type="float" value="1.5"/>
    <property name="radius" type="float" value="4"/>
    <property name="reach" type="float" value="84"/>
   </properties>
   <point/>
  </object></objectgroup>
 </tile>
 <tile id="113">
  <objectgroup><object id="1" type="light" x="8" y="8">
   <properties>
    <property name="color" type="color" value="#ffffab58"/>
    <property name="intensity" type="string" value="{ base = 2.5, flicker = 0.50, rate = 7 }"/>
    <property name="radius" type="float" value="5"/>
    <property name="reach" type="float" value="142"/>
   </properties>
   <point/>
  </object></objectgroup>
  <animation>
   <frame tileid="113" duration="120"/>
   <frame tileid="114" duration="120"/>
   <frame tileid="115" duration="120"/>
   <frame tileid="116" duration="120"/>
  </animation>
 </tile>
 <tile id="117">
  <objectgroup><object id="1" type="light" x="8" y="10">
   <properties>
    <property name="color" type="color" value="#ff58f0a0"/>
    <property name="intensity" type="float" value="0.6"/>
    <property name="radius" type="float" value="3"/>
    <property name="reach" type="float" value="56"/>
   </properties>
   <point/>
  </object></objectgroup>
 </tile>
</tileset>
